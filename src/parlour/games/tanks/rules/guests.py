"""Guest lists: reading them as people save them, and OpenZeppelin's standard Merkle tree of them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from parlour.core.types import ADDRESS, checksum, keccak, words
from parlour.kit import Address, BadInput

MOST_GUESTS = 4096
_TOKEN = re.compile(r"[^\s,;|\"'=<>()\[\]{}:\ufeff\u200b\u2018\u2019\u201c\u201d]+")
# What somebody meant as an address: it starts as one, is a long run of hex, or is a name for one.
_MEANT = re.compile(r"0x.*|[0-9a-z]{0,2}[0-9a-f]{30,}|.+\.eth|\d(\.\d+)?e\+\d\d", re.IGNORECASE)


def parse(text: str) -> list[Address]:
    """Takes each address, wherever it stands. Titles, headers, other columns and repeats are passed over."""
    guests: dict[Address, None] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.lstrip(' \t"\ufeff').startswith("#"):
            continue
        for token in filter(_MEANT.fullmatch, _TOKEN.findall(line)):
            if not ADDRESS.fullmatch(token.lower()):
                raise BadInput(
                    f"Line {number}: {token[:50]!r} is not an address, which is 0x and 40 hex digits."
                )
            guests[checksum(token)] = None
    if not guests:
        raise BadInput("The guest list holds no address. One is 0x and 40 hex digits.")
    if len(guests) > MOST_GUESTS:
        raise BadInput(f"A guest list holds at most {MOST_GUESTS:,} addresses, not {len(guests):,}.")
    return list(guests)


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
