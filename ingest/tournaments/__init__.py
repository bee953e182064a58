"""What summaries and hands say of a tournament: its price, and who finished where, for how much."""
