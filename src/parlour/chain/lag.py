"""Waiting for a node that is behind."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from parlour.core.errors import Unavailable

T = TypeVar("T")

CATCH_UP = 10.0
"""Seconds to wait for something that is known to be on the chain."""
SECOND_OPINION = 2.5
"""Seconds to ask again after a refusal, which may be right, or may come from a node that lacks the last move."""
LONGEST_PAUSE = 0.5


class NodeIsBehind(Unavailable):
    def __init__(self) -> None:
        super().__init__("The node is lagging, or the chain has just been reorganised. Try again.")


def pauses(seconds: float, first: float = 0.1) -> Iterator[float]:
    """Pauses that grow, until they add up to `seconds`."""
    pause = first
    while seconds > 0:
        yield pause
        seconds -= pause
        pause = min(2 * pause, LONGEST_PAUSE)


def retry(work: Callable[[], T], on: type[Exception] = NodeIsBehind, seconds: float = CATCH_UP) -> T:
    """Does the work again while it raises `on`. When the time is up, the last error stands."""
    for pause in pauses(seconds):
        try:
            return work()
        except on:
            time.sleep(pause)
    return work()


def with_a_second_opinion(work: Callable[[], T], on: type[Exception], *, may_lag: bool) -> T:
    return retry(work, on, SECOND_OPINION) if may_lag else work()
