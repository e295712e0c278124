"""What a player may be called."""

import unicodedata
from collections.abc import Callable, Mapping

from parlour.core.errors import BadInput
from parlour.core.types import ADDRESS, Address, checksum

LONGEST = 32
BOT_SUFFIX = " (bot)"
BOT_NAMES = """Prudence Rex Vesper Juno Bram Cleo Dash Edda Flint Greta Hugo Iris Jasper Kit Lark Milo
    Nell Otis Pia Quill Rook Sage Tam Una Wren""".split()
MOST_MARKS_ON_A_LETTER = 4
"""As UTS 39 advises."""

_EMOJI = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]"
_JOINED_SCRIPT = r"[[\p{L}\p{M}]--[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hangul}]]"
_PART_OF_A_SPELLING = "|".join(
    [
        r"(?<=\p{Emoji})\ufe0f",
        rf"(?<={_EMOJI}\ufe0f?)\u200d(?={_EMOJI})",
        r"(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f",  # The letters of a region's flag.
        rf"(?<={_JOINED_SCRIPT})[\u200c\u200d]",
        r"(?<=\p{Han}|\p{Mongolian})\p{Variation_Selector}",
    ]
)
"""The characters that draw nothing, where an emoji or a script is spelt with them."""
_UNSEEN = r"[\p{Control}\p{Surrogate}\p{Private_Use}\p{Unassigned}\p{Zl}\p{Zp}\p{Format}\p{Default_Ignorable_Code_Point}]"


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST:
        raise BadInput(f"A name has 1 to {LONGEST} characters.")
    if len(name) != len(" ".join(name.split())):
        raise BadInput("A name cannot start or end with a space, or have two in a row.")
    require_legible(name, "A name")


def require_legible(text: str, what: str) -> None:
    """Refuses control and invisible characters, and towers of accents. Python's own Unicode data is too old for this."""
    if text.isascii() and text.isprintable():
        return
    import regex  # Late, since it is slow to import.

    if unseen_in(text):
        raise BadInput(f"{what} cannot hold control or invisible characters.")
    tower = rf"[\p{{Mn}}\p{{Me}}]{{{MOST_MARKS_ON_A_LETTER + 1}}}|(\p{{Mn}})\1"
    if regex.search(tower, unicodedata.normalize("NFD", text)):
        raise BadInput(f"{what} cannot pile accents on one letter.")


def unseen_in(text: str) -> set[int]:
    """The places of the characters that control a terminal or draw nothing, unless a spelling needs them."""
    import regex

    matches = regex.finditer(f"{_PART_OF_A_SPELLING}|(?P<unseen>{_UNSEEN})", text, regex.V1)
    return {match.start() for match in matches if match["unseen"]}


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
