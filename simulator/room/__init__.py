"""A whole card room: the same people move among its tables, and some may cheat."""
