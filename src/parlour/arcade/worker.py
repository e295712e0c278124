"""A thread that does one job whenever it is woken, or the job's next time comes."""

import logging
import threading
from collections.abc import Callable

from parlour.core.errors import ParlourError

log = logging.getLogger("parlour")

Job = Callable[[], float | None]
"""Returns the seconds until it has more to do, if it knows of any."""
SHORTEST_PAUSE, LONGEST_PAUSE = 0.5, 15.0
"""After a failure."""


class Worker:
    """Runs a job at once, and then when `alarm` is set, at the time that the job gives, or `every` so many seconds."""

    def __init__(
        self, name: str, job: Job, alarm: threading.Event | None = None, every: float | None = None
    ) -> None:
        self.name = name
        self.alarm = alarm or threading.Event()
        self.trouble: str | None = None
        """Why its last run failed, if it did."""
        self._job = job
        self._every = every
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self.alarm.set()
        self._thread.join(timeout=3)

    def _run(self) -> None:
        pause = SHORTEST_PAUSE
        while True:
            self.alarm.clear()
            if self._stop.is_set():
                return
            try:
                wait = self._job()
            except Exception as error:
                self._note_the_trouble(error)
                self._stop.wait(self._every or pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            else:
                pause, self.trouble = SHORTEST_PAUSE, None
                self.alarm.wait(self._every if wait is None else min(wait, threading.TIMEOUT_MAX))

    def _note_the_trouble(self, error: Exception) -> None:
        if str(error) != self.trouble and not self._stop.is_set():
            unforeseen = not isinstance(error, ParlourError)
            log.warning("The %s will try again: %s", self.name, error, exc_info=unforeseen)
        self.trouble = str(error)
