"""Seats, buy-ins and the run of hands."""
