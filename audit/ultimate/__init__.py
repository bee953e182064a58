"""Ultimate Texas Hold'em: each player against the house, with no pot."""
