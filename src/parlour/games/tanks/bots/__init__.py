"""The house's strategies, and how the game is simulated."""
