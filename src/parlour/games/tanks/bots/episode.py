"""Tank Trust Tactics offline, and what it takes to play a recorded game again."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.games.tanks.rules import places
from parlour.games.tanks.rules.actions import OfferPact, Shoot, Surrender, Transfer
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import Chips, Episode, Move, Opening, Refusal

TICKS_PER_EPOCH = 4


def replayable(opening: Opening, moves: Sequence[Move]) -> tuple[Opening, list[Move], list[str]]:
    """A game without its guest list, since a scenario's players have other addresses, or its surrenders, which are automatic."""
    if any(isinstance(move.action, Transfer) for move in moves):
        raise Refusal(
            "This game's gifts are secret, so it cannot be written as a scenario. --csv has what is public."
        )
    settings = replace(opening.settings, guests=None, guest_root=None)
    most = max((move.action.bond for move in moves if isinstance(move.action, OfferPact)), default=0)
    return (
        opening._replace(settings=settings),
        [_with_a_forfeit(move, most) for move in moves if not isinstance(move.action, Surrender)],
        [],
    )


def _with_a_forfeit(move: Move, most: Chips) -> Move:
    """A shot from the chain, allowed to forfeit that much, since its own limit is not logged."""
    if isinstance(move.action, Shoot) and move.action.forfeit is None:
        return move._replace(action=replace(move.action, forfeit=most))
    return move


EPISODE = Episode[Battle](
    seats=range(2, 201),
    wishes=lambda seats: {"seats": seats},
    round_of=lambda battle, now: battle.epoch(now),
    has_begun=lambda battle: battle.started is not None,
    tick=lambda battle: max(1, battle.settings.epoch // TICKS_PER_EPOCH),
    is_over=lambda battle, now, rounds: battle.phase(now) in ("over", "cancelled"),
    winners=lambda battle, players: places.winners(battle, battle.time_of(battle.last_epoch)),
    length=Battle.epoch,
    unit="epochs",
    scenario_keys=("phase", "seats", "epoch", "tanks", "hearts", "owed", "net"),
    replayable=replayable,
)
