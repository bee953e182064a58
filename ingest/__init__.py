"""Bytes to hands: sources, one reader per format and the one hand model. Knows no rules."""
