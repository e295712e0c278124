"""The chain's time, which passes only while the arcade runs, and never runs back."""

import time
from collections.abc import Callable

LEASE = 2.0


class Clock:
    """Saves a time a little ahead, and shows none past it.

    So a restart resumes at or after anything that was shown, and a sleep costs two seconds at most.
    """

    def __init__(self, start: float, save: Callable[[float], None], *, running: bool = True) -> None:
        self._save = save
        self._rate = float(running)
        self._base = (start, time.monotonic())
        self._lease = start
        self._skipped = 0.0

    def now(self) -> float:
        return self._unskipped() + self._skipped

    def tick(self) -> None:
        """Call at least once a second."""
        now = self._unskipped()
        self._base = (now, time.monotonic())
        if self._rate and self._lease - now < LEASE / 2:
            self._save(now + LEASE + self._skipped)
            self._lease = now + LEASE

    def skip(self, seconds: float) -> None:
        self._save(self._lease + self._skipped + seconds)
        self._skipped += seconds

    def _unskipped(self) -> float:
        lease = self._lease
        then, since = self._base
        return min(then + (time.monotonic() - since) * self._rate, lease)
