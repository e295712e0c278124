"""The names that `GAME` had in release 0.1.0. Programs may still use them, and Parlour itself does not."""

from collections.abc import Iterator
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, Generic

from parlour.core.game.parts import House
from parlour.core.moves import Action, Trait
from parlour.core.room import R
from parlour.core.types import Address, Seconds


def _now_at(path: str) -> Any:
    return property(attrgetter(path), doc=f"Now `{path}`.")


class OldSpellings(Generic[R]):
    settings = _now_at("rules.settings")
    actions = _now_at("rules.actions")
    open = _now_at("rules.open")
    play = _now_at("rules.play")
    draw_moment = _now_at("rules.draw_moment")
    seen_by = _now_at("rules.seen_by")
    tidings = _now_at("rules.clock_notes")
    contracts = _now_at("contract.names")
    strategies = _now_at("bots.strategies")
    first_room = _now_at("bots.first_room")
    house_settings = _now_at("bots.default_settings")
    cast = _now_at("assign_bots")
    scenario_keys = _now_at("simulation.scenario_keys")
    replayable = _now_at("simulation.replayable")
    suggest = _now_at("page.suggest")
    render = _now_at("terminal")

    def client(self: Any) -> Any:
        from parlour.sdk.client import client_class

        return client_class(self)

    def unasked(self: Any, room: R, now: Seconds) -> list[tuple[Address, Action]]:
        return [(move.player, move.action) for move in self.automatic_moves(room, now)]

    def chores(self: Any, room: R, now: Seconds, house: House) -> Iterator[tuple[Address | None, Action]]:
        from parlour.core.game.chores import keepers_chores

        for due in keepers_chores(self, room, now, house):
            yield (None if Trait.NEEDS_SECRET in due.action.traits else due.player), due.action

    @property
    def episode(self: Any) -> SimpleNamespace:
        def upkeep(room: R, now: Seconds) -> list[Action]:
            return [due.action for due in self.due(room, now) if due.player is None]

        return SimpleNamespace(
            **vars(self.simulation),
            extras=self.bots.seatless,
            needs_extras=self.simulation.needs_seatless,
            upkeep=upkeep,
        )
