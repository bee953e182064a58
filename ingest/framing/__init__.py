"""Finding where each hand begins and ends, without reading it."""
