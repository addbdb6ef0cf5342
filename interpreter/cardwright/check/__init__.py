"""Tree to checked game: imports, variants, names and types."""
