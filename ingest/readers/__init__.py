"""One reader per format. Each offers `parse(hand text) -> Hand | SetAside`."""
