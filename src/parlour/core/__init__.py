"""The types that every layer shares. Nothing here does I/O or reads a clock."""
