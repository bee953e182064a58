"""Spreading work over processes. It knows nothing of poker."""
