"""Which of the things that are due an arcade's keeper sends."""

from collections.abc import Iterator

from parlour.core.game.game import Game
from parlour.core.game.parts import House
from parlour.core.game.rules import Due
from parlour.core.moves import Action, Trait
from parlour.core.room import R
from parlour.core.types import Address, Seconds


def keepers_chores(game: Game[R], room: R, now: Seconds, house: House) -> Iterator[Due]:
    for due in game.due(room, now):
        if due.can_wait:
            continue
        if Trait.NEEDS_SECRET not in due.action.traits:
            yield due
        elif action := _from_a_secret_handed_over(game, room, due.player, house):
            yield Due(action, due.player)


def _from_a_secret_handed_over(game: Game[R], room: R, player: Address | None, house: House) -> Action | None:
    for name, kind in game.records.items():
        if kind.stand_in:
            for record in house.records(name):
                if record.player == player and (action := kind.stand_in(room, record)):
                    return action
    return None
