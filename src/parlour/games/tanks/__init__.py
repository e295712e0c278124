"""Tank Trust Tactics: a slow war of alliances and betrayal, with a jury of the dead."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.games.tanks.game import GAME
from parlour.games.tanks.rules.actions import (
    Accept,
    ActTogether,
    Begin,
    Bluff,
    BuyHeart,
    Cancel,
    Claim,
    Donate,
    Give,
    Goods,
    Join,
    Leave,
    LeaveTruce,
    Move,
    OfferPact,
    OfferTrade,
    Pause,
    PostBounty,
    Release,
    Remove,
    Resign,
    Shoot,
    SignTruce,
    Spawn,
    Start,
    Surrender,
    Upgrade,
    Vote,
    Withdraw,
)
from parlour.games.tanks.rules.battle import Battle, Tank
from parlour.games.tanks.rules.settings import Settings

if TYPE_CHECKING:
    from parlour.games.tanks.client import Tanks

__all__ = [
    "GAME",
    "Accept",
    "ActTogether",
    "Battle",
    "Begin",
    "Bluff",
    "BuyHeart",
    "Cancel",
    "Claim",
    "Donate",
    "Give",
    "Goods",
    "Join",
    "Leave",
    "LeaveTruce",
    "Move",
    "OfferPact",
    "OfferTrade",
    "Pause",
    "PostBounty",
    "Release",
    "Remove",
    "Resign",
    "Settings",
    "Shoot",
    "SignTruce",
    "Spawn",
    "Start",
    "Surrender",
    "Tank",
    "Tanks",
    "Upgrade",
    "Vote",
    "Withdraw",
]
__getattr__ = on_first_use(__name__, Tanks="client")
