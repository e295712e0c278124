"""Tank Trust Tactics, as plain functions. The contracts do the same, and check in the same order."""
