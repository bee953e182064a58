"""One reader per format. Each offers `parse(passage) -> Hand | SetAside`."""
