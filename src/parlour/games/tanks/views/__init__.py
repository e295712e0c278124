"""A game as the page, the API and the terminal show it."""
