"""The Commons: a public goods game for Parlour."""
