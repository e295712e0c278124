"""What a player may be called."""

import unicodedata

from parlour.core.errors import BadInput

LONGEST = 32
BOT_SUFFIX = " (bot)"


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST:
        raise BadInput(f"A name has 1 to {LONGEST} characters.")
    if not name.isprintable():
        raise BadInput("A name cannot hold control or invisible characters.")
    if name != " ".join(name.split()):
        raise BadInput("A name cannot start or end with a space, or have two in a row.")


def folded(name: str) -> str:
    """Names that fold to the same text count as one."""
    return unicodedata.normalize("NFKC", name).casefold()
