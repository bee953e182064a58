"""PokerNow: the CSV log of a table, and the JSON export of its hands."""
