"""Getting a move into a chain once, and knowing what became of it."""
