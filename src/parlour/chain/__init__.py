"""Talking to any EVM chain. Nothing here knows a game."""
