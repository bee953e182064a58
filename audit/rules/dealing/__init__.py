"""Forced bets and the deal."""
