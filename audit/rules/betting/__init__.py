"""Betting and time."""
