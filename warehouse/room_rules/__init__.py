"""Running the rules that a room writes in SQL, over the views and its own lists."""
