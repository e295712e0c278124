"""What push and the news have in common: each carries letters to a service that may fail."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

import httpx

from parlour.arcade.notices.outbox import Destination, Letter


class NotSent(Exception):
    """A service did not take a message. The text is for the host, and holds no address, since those are secrets."""

    wait = 0.0
    """The seconds that the service asks to be left alone."""


class Busy(NotSent):
    """The service takes no message for now."""

    def __init__(self, why: str, wait: float = 0.0) -> None:
        super().__init__(why)
        self.wait = wait


class Rejected(NotSent):
    """The service would not take this message, but may take another."""


class GivenUp(NotSent):
    """The message must not be sent again."""


class Message(NamedTuple):
    """Some of the letters for a destination, as one post."""

    numbers: list[int]
    text: str
    letters: list[Letter]


class Carrier(Protocol):
    @property
    def pause(self) -> float:
        """The fewest seconds between two messages to one destination."""

    @property
    def gathers_for(self) -> float:
        """The seconds that a letter waits for others to go with it."""

    def destinations_of(self, letter: Letter) -> list[Destination]:
        """Where it would take the letter."""

    def serves(self, destination: Destination) -> bool: ...

    def compose(self, destination: Destination, letters: Mapping[int, Letter]) -> Message:
        """The next message. With no text, its letters are no longer wanted."""

    def send(self, destination: Destination, message: Message) -> float:
        """Sends a message, and returns the seconds that the service asks it to wait. It raises `NotSent`."""


def require_taken(response: httpx.Response) -> None:
    """Raises `NotSent` unless a service's answer says that it took the message."""
    why = f"It answered HTTP {response.status_code}."
    if response.is_server_error or response.status_code in (408, 429):
        raise Busy(why, asked_to_wait(response))
    if not response.is_success:
        raise Rejected(why)


def asked_to_wait(response: httpx.Response) -> float:
    headers = response.headers
    with suppress(ValueError):
        if "retry-after" in headers:
            return float(headers["retry-after"])
        if headers.get("x-ratelimit-remaining") == "0":
            return float(headers.get("x-ratelimit-reset-after", 0))
    return 0.0


def no_answer(error: httpx.HTTPError) -> Busy:
    """A failure to reach a service, without the error's own text, which may hold the address."""
    return Busy(f"It did not answer ({type(error).__name__}).")
