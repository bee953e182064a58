"""Cheating that leaves every hand legal. Each cheat is named for the test that should catch it."""
