"""All that a game needs from Parlour. docs/your-own-game.md builds one with it.

The build hook is `parlour.kit.build`, and the Vyper modules that games share are in `parlour.contracts`.
"""

from typing import TYPE_CHECKING, Any

from parlour.core import seals
from parlour.core.errors import (
    BadAmount,
    BadInput,
    BadSetting,
    NoDrawYet,
    NothingToClaim,
    Refusal,
    require_setting,
)
from parlour.core.fields import option
from parlour.core.game.contract import Contract, named_call
from parlour.core.game.game import Game
from parlour.core.game.parts import Bots, Episode, House, Notice, Page, Summary
from parlour.core.game.rules import Awaiting, Due, Outcome, Rules, Timekeeping, places_by_score
from parlour.core.moves import Action, Call, Event, Headline, Move, Note, Opening, Trait, from_args
from parlour.core.records import INVITATION, Record, RecordKind
from parlour.core.room import Ledger, Room
from parlour.core.seal_state import Seals
from parlour.core.simultaneous.game import simultaneous_game
from parlour.core.simultaneous.table import RoundSettings, SeatedRoom, Terms
from parlour.core.strategy import Strategy, Turn
from parlour.core.typed import read_time
from parlour.core.types import DAY, NOBODY, WEEK, YEAR, Address, Cell, Chips, Json, Seconds
from parlour.core.wording import count, listing, span

if TYPE_CHECKING:
    from parlour.scenarios.playground import Deployed, Playground, deploy
    from parlour.scenarios.twins import Twins
    from parlour.sdk.client import Client

__all__ = [
    "DAY",
    "INVITATION",
    "NOBODY",
    "WEEK",
    "YEAR",
    "Action",
    "Address",
    "Awaiting",
    "BadAmount",
    "BadInput",
    "BadSetting",
    "Bots",
    "Call",
    "Cell",
    "Chips",
    "Client",
    "Contract",
    "Deployed",
    "Due",
    "Episode",
    "Event",
    "Game",
    "Headline",
    "House",
    "Json",
    "Ledger",
    "Move",
    "NoDrawYet",
    "Note",
    "NothingToClaim",
    "Notice",
    "Opening",
    "Outcome",
    "Page",
    "Playground",
    "Record",
    "RecordKind",
    "Refusal",
    "Room",
    "RoundSettings",
    "Rules",
    "Seals",
    "SeatedRoom",
    "Seconds",
    "Strategy",
    "Summary",
    "Terms",
    "Timekeeping",
    "Trait",
    "Turn",
    "Twins",
    "count",
    "deploy",
    "from_args",
    "listing",
    "named_call",
    "option",
    "places_by_score",
    "read_time",
    "require_setting",
    "seals",
    "simultaneous_game",
    "span",
]


def __getattr__(name: str) -> Any:
    """Imports the names that need a chain when they are first used, since that is slow."""
    if name == "Client":
        from parlour.sdk import client

        return client.Client
    if name == "Twins":
        from parlour.scenarios import twins

        return twins.Twins
    if name in ("Deployed", "Playground", "deploy"):
        from parlour.scenarios import playground

        return getattr(playground, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
