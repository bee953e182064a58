"""The Great Expectations gate that every batch passes before it is committed."""
