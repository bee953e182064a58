"""Hands to verdicts: games, ranking, the replay, rules and rulebooks. No database, no web."""
