"""DuckDB: schema, the load pipeline and queries. All SQL lives here."""
