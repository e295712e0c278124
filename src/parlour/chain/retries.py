"""The one layer of retries, for a provider that fails for a moment and for a node that is behind."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from parlour.core.errors import Unavailable

T = TypeVar("T")

CATCH_UP = 10.0
"""Seconds to wait for something that is known to be on the chain."""
SECOND_OPINION = 2.5
"""Seconds to ask again after a refusal, which may be right, or may come from a node that lacks the last move."""

_retried: ContextVar[set[type[Exception]] | None] = ContextVar("retried", default=None)
"""While a retry is under way, the errors that it tries again after."""


class NodeIsBehind(Unavailable):
    def __init__(self) -> None:
        super().__init__("The node is lagging, or the chain has just been reorganised. Try again.")


def retry(work: Callable[[], T], on: type[Exception] = NodeIsBehind, seconds: float = CATCH_UP) -> T:
    """Does the work again, with growing pauses, while it raises `on`. When the time is up, the first error stands.

    Retries never nest. Inside another, this leaves its errors to that one.
    """
    if kinds := _retried.get():
        kinds.add(on)
        return work()
    try:
        return work()
    except on as error:
        return _keep_trying(work, error, {on}, seconds)


def with_a_second_opinion(work: Callable[[], T], on: type[Exception], *, may_lag: bool) -> T:
    return retry(work, on, SECOND_OPINION) if may_lag else work()


def _keep_trying(work: Callable[[], T], first: Exception, kinds: set[type[Exception]], seconds: float) -> T:
    import tenacity  # Late, since it is slow to import and most commands never need it.

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: isinstance(error, tuple(kinds))),
        wait=tenacity.wait_exponential(multiplier=0.1, max=seconds / 8),
        stop=tenacity.stop_after_delay(seconds),
    )
    token = _retried.set(kinds)
    try:
        return retrying(work)
    except tenacity.RetryError:
        raise first from None
    finally:
        _retried.reset(token)
