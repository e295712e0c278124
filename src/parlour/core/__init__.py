"""The types that every layer shares. Nothing here reads a clock, or any file but those of installed packages."""
