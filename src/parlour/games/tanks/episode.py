"""Tank Trust Tactics offline, and what it takes to play a recorded game again."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.core.episode import Episode
from parlour.core.errors import Refusal
from parlour.core.moves import Move, Opening
from parlour.games.tanks import timeline
from parlour.games.tanks.actions import Surrender, Transfer
from parlour.games.tanks.rules.battle import Battle
from parlour.games.tanks.settings import suggest

TICKS_PER_EPOCH = 4

EPISODE = Episode[Battle](
    seats=range(2, 201),
    settings=lambda seats, extras: suggest({"seats": seats, "length": 1200}),
    tick=lambda battle: max(1, battle.settings.epoch // TICKS_PER_EPOCH),
    upkeep=timeline.upkeep,
    is_over=lambda battle, now, rounds: battle.phase(now) in ("over", "cancelled"),
    winners=lambda battle, players: [tank.player for tank in battle.living()],
    length=Battle.epoch,
    unit="epochs",
)


def replayable(opening: Opening, moves: Sequence[Move]) -> tuple[Opening, list[Move], list[str]]:
    """A scenario's players have other addresses, so a guest list is dropped. Its runner surrenders by itself."""
    if any(isinstance(move.action, Transfer) for move in moves):
        raise Refusal(
            "This game's gifts are secret, so it cannot be written as a scenario. --csv has what is public."
        )
    settings = replace(opening.settings, guests=None, guest_root=None)
    return (
        opening._replace(settings=settings),
        [move for move in moves if not isinstance(move.action, Surrender)],
        [],
    )
