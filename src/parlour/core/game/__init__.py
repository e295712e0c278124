"""All that the platform knows of a game: one `Game`, made of parts. Only its rules and its contract are required."""
