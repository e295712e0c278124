"""The form of talk. A public message is its text, and a private one is `RECIPIENT 0xSEALED`."""

import re
from typing import Any, NamedTuple, Self

from parlour.core.errors import BadInput, Refusal
from parlour.core.names import require_legible
from parlour.core.records import Record
from parlour.core.types import Address, checksum

SAY, WHISPER, KEYS = "say", "whisper", "keys"
STORY = "story"
"""Among read marks, the number of the last note that the player has seen."""
LONGEST = 500
LONGEST_TITLE = 60
PADDED_TO = 64
"""A private message is padded to a multiple of this many bytes, so that "yes" looks like "no"."""
_LARGEST_BOX = 24 + 16 + 4 * LONGEST + PADDED_TO


class _Words(NamedTuple):
    sender: Address
    recipient: Address | None
    """`None` in the public channel."""
    text: str


class Message(_Words):
    """Something that a player wrote. It unpacks as `sender, recipient, text`."""

    time: float = 0
    """By the sender's clock or, in a simulation, the game's."""
    number: int = 0
    """It rises with each message. Give it as `after` to get only later ones."""
    is_proved: bool = True
    """False where the sender is a smart wallet, so that only the arcade vouches for who wrote it."""

    def stamped(self, time: float, number: int) -> Self:
        self.time, self.number = time, number
        return self


def check_text(text: str) -> None:
    if not text.strip() or len(text) > LONGEST:
        raise BadInput(f"A message has 1 to {LONGEST} characters.")


def check_say(room: object, record: Record) -> None:
    check_text(record.body)


def check_whisper(room: object, record: Record) -> None:
    found = re.fullmatch(f"(0x[0-9a-fA-F]{{40}}) 0x(?:[0-9a-f]{{2}}){{41,{_LARGEST_BOX}}}", record.body)
    if not found or checksum(found[1]) != found[1]:
        raise BadInput(f"A private message is an address and a sealed text of {LONGEST} characters at most.")


def check_keys(room: object, record: Record) -> None:
    found = re.fullmatch("0x[0-9a-f]{64} (0x[0-9a-fA-F]{40})", record.body)
    if not found or checksum(found[1]) != found[1]:
        raise BadInput(
            "A player's keys are an X25519 public key, and the address that may sign records for them."
        )


def check_preferences(room: object, record: Record) -> None:
    if not re.fullmatch("0x[0-9a-f]{82,64000}", record.body):
        raise BadInput("Preferences are a sealed text of 32 kB at most.")


def check_read_marks(room: object, record: Record) -> None:
    mark = r'"(everyone|story|0x[0-9a-fA-F]{40})":(0|[1-9][0-9]{0,14})'
    if not re.fullmatch(rf"\{{{mark}(,{mark}){{0,255}}\}}", record.body):
        raise BadInput('Read marks are JSON with no spaces, such as {"everyone":12}.')


def check_title(room: Any, record: Record) -> None:
    if record.player != room.creator:
        raise Refusal("Only a room's creator can give it a title.")
    if len(record.body) > LONGEST_TITLE:
        raise BadInput(f"A title has at most {LONGEST_TITLE} characters.")
    require_legible(record.body, "A title")
