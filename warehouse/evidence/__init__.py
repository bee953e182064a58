"""Seals over what is stored, the chain that binds them, and their verification."""
