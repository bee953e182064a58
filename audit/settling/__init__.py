"""Who is owed what after a hand with an error."""
