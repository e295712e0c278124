"""Names that look like others, or like nothing. It follows Unicode's UTS 39."""

import unicodedata
from functools import cache, lru_cache

import regex

from parlour.core.errors import BadInput
from parlour.core.names import folded

_DRAWS_NOTHING = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{White_Space}\N{BRAILLE PATTERN BLANK}\N{ARABIC TATWEEL}]"
)


def require_visible(name: str) -> None:
    if not regex.search(r"[\p{L}\p{N}\p{P}\p{S}]", _DRAWS_NOTHING.sub("", name)):
        raise BadInput("A name needs a letter, a digit or a symbol that can be seen.")


@lru_cache(maxsize=50_000)
def looks_of(name: str) -> frozenset[str]:
    """The ways in which a name can be seen.

    Two names that share one can be mistaken for each other. Letter case changes what a letter looks like, as with I and l,
    so it is folded both before and after.
    """
    return frozenset(
        {_skeleton(folded(name)), _skeleton(folded(_skeleton(unicodedata.normalize("NFKC", name))))}
    )


def _skeleton(text: str) -> str:
    letters = unicodedata.normalize("NFD", _DRAWS_NOTHING.sub("", text))
    return unicodedata.normalize("NFD", "".join(map(_prototype, letters)))


@cache
def _prototype(letter: str) -> str:
    """The letter that stands for all that look like this one: of those, the one that the library pairs most often."""
    from confusable_homoglyphs.confusables import confusables_data

    # So it keeps right-to-left letters.
    spelt = letter if letter in confusables_data else f"\u200e{letter}\u200e"
    alike = [spelt, *(each["c"] for each in confusables_data.get(spelt, ()))]
    return max(alike, key=lambda each: (len(confusables_data.get(each, ())), len(each), each)).strip("\u200e")
