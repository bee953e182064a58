"""The showdown and the money."""
