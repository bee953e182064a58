"""One module for each group of pages: it asks the queries, and hands the answers to a template."""
