"""What a file's strategy may use."""

from dataclasses import dataclass

LOADING_TIME = 60.0
GRACE = 2.0
"""Seconds past its limit, for a strategy's own process to report the line at which it hung."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 1.0
    """For a turn."""
    megabytes: int = 1024
    loading_seconds: float = LOADING_TIME
    may_print: bool = True
    is_confined: bool = False
    """Whether it can read only its own folder and Python's, and has no network."""
