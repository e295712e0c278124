"""Names that look like others, or like nothing. It follows Unicode's UTS 39, and RFC 8266 for what may be invisible."""

import unicodedata
from functools import cache, lru_cache

from parlour.core.errors import BadInput
from parlour.core.names import JOINERS, folded

_BLANK_BRAILLE = "\u2800"
_EMOJI = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]"
_INSIDE_AN_EMOJI = rf"(?<=\p{{Emoji}})\ufe0f|(?<={_EMOJI}\ufe0f?)\u200d(?={_EMOJI})"
"""The invisible characters that an emoji is spelt with."""
_DRAWS_NOTHING = dict.fromkeys(map(ord, JOINERS + _BLANK_BRAILLE + "\ufe0f\u200e "))


def require_visible(name: str) -> None:
    import regex
    from precis_i18n import get_profile

    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name.translate(_DRAWS_NOTHING)):
        raise BadInput("A name needs a letter, a digit or a symbol that can be seen.")
    try:
        get_profile("NicknameCasePreserved").enforce(regex.sub(_INSIDE_AN_EMOJI, "", name))
    except UnicodeEncodeError:
        raise BadInput("A name cannot hold control or invisible characters.") from None


@lru_cache(maxsize=50_000)
def looks_of(name: str) -> frozenset[str]:
    """The ways in which a name can be seen.

    Two names that share one can be mistaken for each other. Letter case changes what a letter looks like, as with I and l,
    so it is folded both before and after.
    """
    return frozenset({_skeleton(folded(name)), folded(_skeleton(unicodedata.normalize("NFKC", name)))})


def _skeleton(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.translate(_DRAWS_NOTHING))
    return unicodedata.normalize("NFD", "".join(map(_prototype, letters)))


@cache
def _prototype(letter: str) -> str:
    """The letter that stands for all that look like this one: of those, the one that the library pairs most often."""
    from confusable_homoglyphs.confusables import confusables_data

    # So it keeps right-to-left letters.
    spelt = letter if letter in confusables_data else f"\u200e{letter}\u200e"
    alike = [spelt, *(each["c"] for each in confusables_data.get(spelt, ()))]
    return max(alike, key=lambda each: (len(confusables_data.get(each, ())), len(each), each)).strip("\u200e")
