"""Telling a person how far a long read of the chain has come."""

import logging
import time

log = logging.getLogger("parlour")
SECONDS_BETWEEN_LINES = 3.0


class Progress:
    def __init__(self, first_block: int) -> None:
        self._first = first_block
        self._last_line = time.monotonic()

    def tell(self, block: int, head: int) -> None:
        if block < head and time.monotonic() > self._last_line + SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            done = max(0, block - self._first) / max(1, head - self._first)
            log.warning(f"Reading the chain: block {block:,} of {head:,} ({done:.0%}). What is read is kept.")
