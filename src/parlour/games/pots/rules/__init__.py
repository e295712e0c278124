"""Prudent Pot, as plain functions. `Pots.vy` does the same, and checks in the same order."""
