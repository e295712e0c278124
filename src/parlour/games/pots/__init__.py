"""Prudent Pot: stake chips on five pots, each of which wins by its own rule."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.core.seals import Open, Unlock
from parlour.games.pots.game import GAME
from parlour.games.pots.rules.actions import Allocate, Begin, Claim, Collect, Fund, Reallocate, Settle, Stop
from parlour.games.pots.rules.settings import Settings
from parlour.games.pots.rules.table import Table

if TYPE_CHECKING:
    from parlour.games.pots.client import Pots

__all__ = [
    "GAME",
    "Allocate",
    "Begin",
    "Claim",
    "Collect",
    "Fund",
    "Open",
    "Pots",
    "Reallocate",
    "Settings",
    "Settle",
    "Stop",
    "Table",
    "Unlock",
]
__getattr__ = on_first_use(__name__, Pots="client")
