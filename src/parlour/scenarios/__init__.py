"""A scenario is one game written down: settings, moves, and what must be true along the way."""
