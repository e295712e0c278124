"""What lies under a covered cell is on the chain only as a salted hash. Its opening is the content and the salt.

Salts derive from the bidder's seed. So the openings exist before a proposal is sent, no crash or
lost device can lose them, and the content is found again by trying both against the hash.
"""

import re
from collections.abc import Iterable

from parlour.core.types import keccak, words
from parlour.games.tictactoe.rules.actions import Reveal
from parlour.games.tictactoe.rules.layouts import SPECIAL, Cells
from parlour.games.tictactoe.rules.match import Match
from parlour.kit import BadInput, Cell, Record, RecordKind

_SALT = "0x[0-9a-fA-F]{64}"


def purpose_of_the_salt(match_id: int, level: int, cell: Cell) -> bytes:
    """Which of the bidder's secrets is that cell's salt."""
    return b"Parlour opening 1" + words(match_id, level, *cell)


def parse_salt(text: str) -> bytes:
    if not re.fullmatch(_SALT, text):
        raise BadInput("A salt is 0x and 64 hex digits.")
    return bytes.fromhex(text[2:])


def commitment(is_bomb: bool, salt: bytes) -> bytes:
    return keccak(words(is_bomb) + salt)


def special_cells(cells: Cells) -> list[Cell]:
    return sorted(cell for cell, mark in cells.items() if mark in SPECIAL)


def find(match: Match, salts: Iterable[bytes]) -> Reveal | None:
    """The opening of the pressed cell, if one of the salts is its own."""
    layout = match.layout()
    wanted = dict(zip(special_cells(layout.cells), layout.hashes, strict=False)).get(
        match.pressed or (-1, -1)
    )
    for salt in salts:
        for is_bomb in (False, True):
            if commitment(is_bomb, salt) == wanted:
                return Reveal("bomb" if is_bomb else "star", "0x" + salt.hex())
    return None


def _from_the_record(match: Match, record: Record) -> Reveal | None:
    return find(match, map(parse_salt, record.body.split()))


def _check_openings(match: Match, record: Record) -> None:
    if not re.fullmatch(f"{_SALT}( {_SALT}){{0,2}}", record.body):
        raise BadInput("Openings are up to three salts, with a space between them.")


RECORDS = {"openings": RecordKind(_check_openings, private=True, stand_in=_from_the_record)}
