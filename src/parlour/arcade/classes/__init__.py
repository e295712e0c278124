"""A teacher's classes: who is in each, dealing them into rooms, and what came of it."""
