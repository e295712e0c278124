"""Retries, for a provider that fails for a moment and for a node that is behind."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from parlour.core.errors import Unavailable

T = TypeVar("T")

CATCH_UP = 10.0
"""Seconds to wait for something that is known to be on the chain."""
SECOND_OPINION = 2.5
"""Seconds to ask again after a refusal, which may be right, or may come from a node that lacks the last move."""
FEWEST_TRIES = 3
LONGEST_PAUSE = 0.8

_patience: ContextVar[dict[type[Exception], float] | None] = ContextVar("patience", default=None)
"""While a retry is under way: the kinds of error that it tries again after, and for how many seconds."""


class NodeIsBehind(Unavailable):
    def __init__(self) -> None:
        super().__init__("The node is lagging, or the chain has just been reorganised. Try again.")


def retry(work: Callable[[], T], on: type[Exception] = NodeIsBehind, seconds: float = CATCH_UP) -> T:
    """Does the work again, with growing pauses, while it raises `on`. When the time is up, the last error stands.

    These never nest. Inside another, this works once, and leaves its errors and its patience to that one.
    """
    if patience := _patience.get():
        patience.setdefault(on, seconds)
        return work()
    return retry_on_the_spot(work, on, seconds)


def retry_on_the_spot(work: Callable[[], T], on: type[Exception], seconds: float) -> T:
    """Does the work again, even inside another retry.

    It is for a single request. A long read that began again at each throttled request might never end.
    """
    try:
        return work()
    except on:
        pass
    return _keep_trying(work, {on: seconds})


def with_a_second_opinion(work: Callable[[], T], on: type[Exception], *, may_lag: bool) -> T:
    return retry(work, on, SECOND_OPINION) if may_lag else work()


def _keep_trying(work: Callable[[], T], patience: dict[type[Exception], float]) -> T:
    import tenacity  # Late, since it is slow to import and most commands never need it.

    def is_worth_another_try(state: tenacity.RetryCallState) -> bool:
        error = state.outcome.exception() if state.outcome else None
        return any(
            isinstance(error, kind)
            and (state.attempt_number < FEWEST_TRIES or (state.seconds_since_start or 0) < seconds)
            for kind, seconds in patience.items()
        )

    token = _patience.set(patience)
    try:
        return tenacity.Retrying(
            retry=is_worth_another_try, wait=tenacity.wait_exponential(0.1, max=LONGEST_PAUSE)
        )(work)
    finally:
        _patience.reset(token)
