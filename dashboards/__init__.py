"""Pages, charts and the printable report."""
