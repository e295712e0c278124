"""Prudent Pot: stake chips on five pots, each of which wins by its own rule."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.games.pots.actions import Allocate, Claim, Collect, Fund, Reallocate, Settle
from parlour.games.pots.game import GAME
from parlour.games.pots.rules import Table
from parlour.games.pots.settings import Settings

if TYPE_CHECKING:
    from parlour.games.pots.client import Pots

__all__ = [
    "GAME",
    "Allocate",
    "Claim",
    "Collect",
    "Fund",
    "Pots",
    "Reallocate",
    "Settings",
    "Settle",
    "Table",
]
__getattr__ = on_first_use(__name__, Pots="client")
