"""Tank Trust Tactics offline, and what it takes to play a recorded game again."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.games.tanks.rules.actions import Surrender, Transfer
from parlour.games.tanks.rules.battle import Battle
from parlour.games.tanks.rules.suggestions import classic
from parlour.kit import Episode, Move, Opening, Refusal

TICKS_PER_EPOCH = 4


def replayable(opening: Opening, moves: Sequence[Move]) -> tuple[Opening, list[Move], list[str]]:
    """A game without its guest list, since a scenario's players have other addresses, or its surrenders, which are automatic."""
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


EPISODE = Episode[Battle](
    seats=range(2, 201),
    settings=lambda seats, seatless: classic("square", seats, 1200),
    has_begun=lambda battle: battle.started is not None,
    tick=lambda battle: max(1, battle.settings.epoch // TICKS_PER_EPOCH),
    is_over=lambda battle, now, rounds: battle.phase(now) in ("over", "cancelled"),
    winners=lambda battle, players: [tank.player for tank in battle.living()],
    length=Battle.epoch,
    unit="epochs",
    scenario_keys=("phase", "seats", "epoch", "tanks", "hearts", "owed", "net"),
    replayable=replayable,
)
