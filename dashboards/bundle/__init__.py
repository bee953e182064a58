"""The evidence bundle: one zip that shows some hands to a reader who has only a browser."""
