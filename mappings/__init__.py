"""A card room's own tables, restated as a table log by the three queries of a mapping."""
