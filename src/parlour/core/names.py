"""What a player may be called."""

import unicodedata
from collections.abc import Callable, Mapping

from parlour.core.errors import BadInput
from parlour.core.types import ADDRESS, Address, checksum

LONGEST = 32
BOT_SUFFIX = " (bot)"
BOT_NAMES = """Prudence Rex Vesper Juno Bram Cleo Dash Edda Flint Greta Hugo Iris Jasper Kit Lark Milo
    Nell Otis Pia Quill Rook Sage Tam Una Wren""".split()
JOINERS = "\u200c\u200d"
"""They draw nothing, but some scripts are spelt with them."""


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST:
        raise BadInput(f"A name has 1 to {LONGEST} characters.")
    if not all(letter.isprintable() or letter in JOINERS for letter in name):
        raise BadInput("A name cannot hold control or invisible characters.")
    if name != " ".join(name.split()):
        raise BadInput("A name cannot start or end with a space, or have two in a row.")


def stand_in_name(player: Address) -> str:
    """A name for a player who has none."""
    return f"Player {player[-4:]}"


def folded(name: str) -> str:
    """A name in the form in which names are compared. Two that fold to the same text count as one."""
    return unicodedata.normalize("NFKC", name).casefold()


def player_called(who: str, names: Callable[[], Mapping[Address, str]]) -> Address:
    """The address for a name or an address. `names` is called only for a name, since it may cost a request."""
    if not isinstance(who, str):
        raise BadInput(f"A player is given by name or by address, not as {who!r:.40}.")
    if ADDRESS.fullmatch(who.lower()):
        return checksum(who.lower())
    known = names()
    for wanted in (folded(who), folded(who + BOT_SUFFIX)):
        for address, name in known.items():
            if folded(name) == wanted:
                return address
    raise BadInput(f"Nobody here is called {who[:40]!r}. Give a player's name or address.")
