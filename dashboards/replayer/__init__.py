"""The replayer's view of a hand: the drawn table, the action buttons and the source text."""
