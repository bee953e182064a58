"""Hand ranking. Every score is an integer: bigger is better, and 0 is no hand."""
