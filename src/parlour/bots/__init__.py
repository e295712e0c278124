"""Writing bots: a strategy is a function from a `Turn` to an action, or to `None` to wait."""

from typing import TYPE_CHECKING

from parlour.core.exports import on_first_use
from parlour.core.strategy import Strategy, Turn
from parlour.core.talk import Message

if TYPE_CHECKING:
    from parlour.bots.answers import Answer, prompts_for, read_answer
    from parlour.bots.briefing import describe, rules_of
    from parlour.bots.series import simulate
    from parlour.bots.stepping import GameRecord, SteppedGame

__all__ = [
    "Answer",
    "GameRecord",
    "Message",
    "SteppedGame",
    "Strategy",
    "Turn",
    "describe",
    "prompts_for",
    "read_answer",
    "rules_of",
    "simulate",
]
__getattr__ = on_first_use(
    __name__,
    simulate="series",
    describe="briefing",
    rules_of="briefing",
    SteppedGame="stepping",
    GameRecord="stepping",
    Answer="answers",
    read_answer="answers",
    prompts_for="answers",
)
