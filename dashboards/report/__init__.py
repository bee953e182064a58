"""The printable report: one page that needs no server, script or other file."""
