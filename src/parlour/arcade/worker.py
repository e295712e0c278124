"""A thread that does one job over and over."""

import logging
import threading
from collections.abc import Callable

from parlour.core.errors import ParlourError

log = logging.getLogger("parlour")
LONGEST_PAUSE = 15.0


class Worker:
    """Runs `job` every `interval` seconds, or sooner when woken, and backs off while it fails."""

    def __init__(self, name: str, job: Callable[[], None], interval: float) -> None:
        self._job = job
        self._interval = interval
        self.trouble: str | None = None
        """Why its last run failed, if it did."""
        self._wake = threading.Event()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        self._stop.set()
        self._wake.set()
        self._thread.join(timeout=3)

    def _run(self) -> None:
        pause = self._interval
        while not self._stop.is_set():
            self._wake.clear()
            try:
                self._job()
            except Exception as error:
                is_news, self.trouble = str(error) != self.trouble, str(error)
                if is_news and not self._stop.is_set():
                    unforeseen = not isinstance(error, ParlourError)
                    log.warning("The %s will try again: %s", self._thread.name, error, exc_info=unforeseen)
                pause = min(2 * pause, max(self._interval, LONGEST_PAUSE))
                self._stop.wait(pause)
            else:
                pause, self.trouble = self._interval, None
                self._wake.wait(pause)
