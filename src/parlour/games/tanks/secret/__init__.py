"""The cryptography of secret points, on a player's side."""
