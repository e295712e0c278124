"""Paying for players' signed moves on a public chain."""
