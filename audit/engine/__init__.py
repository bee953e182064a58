"""The state of a table and what is legal at it now."""
