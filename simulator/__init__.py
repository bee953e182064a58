"""Seeded tables of simulated play, with planted faults and their answer key."""
