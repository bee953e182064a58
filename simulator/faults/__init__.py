"""The faults that can be planted, by topic. Each is one function that spoils planned events."""
