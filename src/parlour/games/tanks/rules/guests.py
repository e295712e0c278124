"""Guest lists: reading them as people save them, and OpenZeppelin's standard Merkle tree of them."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from parlour.core.names import LONGEST
from parlour.core.types import checksum, keccak, words
from parlour.kit import Address, BadInput

MOST_GUESTS = 4096
LONGEST_LINE = 100_000
_ADDRESS = re.compile(r"0[x\u00d7\u0445]([0-9a-f]{40})(?![0-9a-z])", re.IGNORECASE)
_BROKEN_ADDRESS = re.compile(r"0[x\u00d7\u0445][0-9a-z]{20,}|[0-9a-f]{30,}", re.IGNORECASE)
_IN_PLACE_OF_AN_ADDRESS = re.compile(r"\S+\.eth\b|\d(\.\d+)?e\+\d\d|0x[0-9a-f]+(\.\.\.|$)", re.IGNORECASE)
"""An ENS name, what a spreadsheet makes of a long number, or an address that is cut short."""
_HOLDS_NOTHING = re.compile(r"""[\s,;|"'=_:*\[\]-]*|[\s"]*(#|sep=|```).*""")
_HEADING = re.compile(
    r".*:|.*\b(guests|list|invit\w+|address(es)?|wallets?|names?|players)\b.*|guest|player", re.IGNORECASE
)
_BULLET = re.compile(r"^([-*\u2022]|\d{1,4}[.)])\s+")
RECORD = "guests"
"""The kind of record that holds a game's guest list."""


def parse(text: str) -> list[str]:
    """The guests in a list: each address wherever it stands, and each name that has a line to itself.

    Any other line is a remark, a heading, or refused.
    """
    lines = [
        (number, line)
        for number, typed in enumerate(text.splitlines(), 1)
        if not _HOLDS_NOTHING.fullmatch(line := _tidy(typed))
    ]
    headings = _headings([line for _, line in lines])
    guests = {
        guest: None
        for number, line in lines
        if line not in headings
        for guest in _guests_in(number, line, len(lines))
    }
    if not guests:
        raise BadInput("The guest list holds no guest. Give each a line, with their name or their address.")
    if len(guests) > MOST_GUESTS:
        raise BadInput(f"A guest list holds at most {MOST_GUESTS:,} guests, not {len(guests):,}.")
    return list(guests)


def addresses_in(text: str) -> list[Address]:
    return list(dict.fromkeys(checksum(digits) for digits in _ADDRESS.findall(text)))


def _tidy(line: str) -> str:
    """A line without the characters that editors slip in, and that draw nothing."""
    return re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", line).strip()


def _headings(lines: list[str]) -> set[str]:
    """The lines at the top, down to the last that is plainly a title or a row of column names."""
    top = []
    for line in lines[:10]:
        if _BROKEN_ADDRESS.search(_plain(line)):
            break
        top.append(line)
    plain = [place for place, line in enumerate(top) if any(map(_HEADING.fullmatch, _cells(line)))]
    through = top[: plain[-1] + 1] if plain else []
    if through and len(_cells(through[-1])) > 1:  # Nothing above a table's column names is a guest.
        return set(through)
    return {line for line in through if _HEADING.search(line) or not _could_be_a_name(line)}


def _could_be_a_name(line: str) -> bool:
    return len(_cells(line)) == 1 and len(line.split()) <= 3 and len(_cells(line)[0]) <= LONGEST


def _addresses_or_name(cell: str) -> list[str]:
    return list(addresses_in(_plain(cell))) or [cell]


def _guests_in(number: int, line: str, lines_in_all: int) -> list[str]:
    plain = _plain(line)
    rest = _ADDRESS.sub(" ", plain)
    if broken := _BROKEN_ADDRESS.search(rest) or (rest == plain and _IN_PLACE_OF_AN_ADDRESS.search(rest)):
        raise BadInput(f"Line {number}: {broken[0][:50]!r} is not an address, which is 0x and 40 hex digits.")
    cells = _cells(_BULLET.sub("", line))
    if lines_in_all == 1 and len(line) < LONGEST_LINE:  # One line with commas is a list in itself.
        return [guest for cell in cells for guest in _addresses_or_name(cell)]
    if rest != plain:
        return list(addresses_in(plain))
    if len(cells) != 1 or len(cells[0]) > LONGEST:
        raise BadInput(
            f"Line {number}: {line[:50]!r} has no address, and is not one name. Start a remark with #."
        )
    return cells


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _cells(line: str) -> list[str]:
    separator = re.search(r"[\t;|]|,", line)
    (cells,) = csv.reader(
        [line[:LONGEST_LINE]], delimiter=separator[0] if separator else ",", skipinitialspace=True
    )
    return [cell.strip() for cell in cells if cell.strip()]


def root(guests: Iterable[Address]) -> str:
    return "0x" + _tree(frozenset(guests))[0].hex()


def proof(guests: Iterable[Address], guest: Address) -> list[bytes]:
    """A guest's Merkle proof. It is empty for somebody who is not on the list."""
    tree, siblings = _tree(frozenset(guests)), []
    at = tree.index(_leaf(guest)) if _leaf(guest) in tree else 0
    while at:
        siblings.append(tree[at + 1 if at % 2 else at - 1])
        at = (at - 1) // 2
    return siblings


@lru_cache(maxsize=16)
def _tree(guests: frozenset[Address]) -> list[bytes]:
    tree = [b""] * (len(guests) - 1) + sorted(map(_leaf, guests), reverse=True)
    for at in reversed(range(len(guests) - 1)):
        tree[at] = keccak(b"".join(sorted(tree[2 * at + 1 : 2 * at + 3])))
    return tree


def _leaf(guest: Address) -> bytes:
    return keccak(keccak(words(int(guest, 16))))
