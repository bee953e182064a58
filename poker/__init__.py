"""What the games are: their streets, their names, and how their hands rank."""
