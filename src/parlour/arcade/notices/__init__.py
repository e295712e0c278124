"""Reaching people who are not looking: Web Push for a player, and news for a chat."""
