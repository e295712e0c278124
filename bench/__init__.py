"""Measurements. Each module is one command: `uv run python -m bench.NAME`."""
