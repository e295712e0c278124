"""CrowdSourced TicTacToe: the crowd stakes on level contracts, and the winner upgrades the game."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.games.tictactoe.game import GAME
from parlour.games.tictactoe.rules.actions import (
    Advance,
    Call,
    Cancel,
    Claim,
    Join,
    Leave,
    Play,
    Propose,
    Ready,
    Resign,
    Reveal,
    Stop,
    Vote,
    VoteForNone,
)
from parlour.games.tictactoe.rules.match import Match
from parlour.games.tictactoe.rules.settings import Settings

if TYPE_CHECKING:
    from parlour.games.tictactoe.client import TicTacToe

__all__ = [
    "GAME",
    "Advance",
    "Call",
    "Cancel",
    "Claim",
    "Join",
    "Leave",
    "Match",
    "Play",
    "Propose",
    "Ready",
    "Resign",
    "Reveal",
    "Settings",
    "Stop",
    "TicTacToe",
    "Vote",
    "VoteForNone",
]
__getattr__ = on_first_use(__name__, TicTacToe="client")
