"""Hands written out again: one writer for each format, and proof that each reads back the same."""
