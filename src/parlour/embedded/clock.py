"""The chain's time, which passes only while the arcade runs, and never runs back."""

import time
from collections.abc import Callable

LEASE = 2.0
LONGEST_LEASE = 60.0
IDLE_PER_LEASE = 20


class Clock:
    """Saves a time a little ahead, and shows none past it.

    So a restart resumes at or after anything that was shown, and a sleep costs two seconds at most.
    An idle arcade saves further ahead, to spare the disk: a twentieth of the time since its last block. Any
    deadline that is still running is at least that old, so a crash takes little of it.
    """

    def __init__(self, start: float, save: Callable[[float], None], *, running: bool = True) -> None:
        self._save = save
        self._rate = float(running)
        self._base = (start, time.monotonic())
        self._lease = start
        self._skipped = 0.0

    def now(self) -> float:
        return self._unskipped() + self._skipped

    def seconds_to_a_tick(self) -> float:
        """How long it can go without `tick`."""
        return max(LEASE / 8, self._lease - self._unskipped() - LEASE / 2)

    def tick(self, idle_for: float = 0) -> None:
        """Saves the time if that is due."""
        now = self._unskipped()
        self._base = (now, time.monotonic())
        if self._rate and self._lease - now < LEASE / 2:
            lease = min(max(LEASE, idle_for / IDLE_PER_LEASE), LONGEST_LEASE)
            self._save(now + lease + self._skipped)
            self._lease = now + lease
        elif self._lease - now > LEASE and idle_for < LEASE:  # Play has begun again.
            self._lease = now + LEASE
            self._save(self._lease + self._skipped)

    def hold(self, is_held: bool) -> None:
        """Makes the time stand still, or go on."""
        self._base, self._rate = (self._unskipped(), time.monotonic()), float(not is_held)

    def skip(self, seconds: float) -> None:
        self._save(self._lease + self._skipped + seconds)
        self._skipped += seconds

    def _unskipped(self) -> float:
        lease = self._lease
        then, since = self._base
        return min(then + (time.monotonic() - since) * self._rate, lease)
