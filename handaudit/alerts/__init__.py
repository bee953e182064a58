"""Telling people how an unattended run went: what is worth an alert, and getting it to them."""
