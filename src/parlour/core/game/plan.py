"""Turning what a player asks for into calls. It is pure, and the Python client and the page both use it."""

from dataclasses import dataclass, fields, replace
from typing import Any, Generic, NamedTuple

from parlour.core.errors import BadSetting, Refusal
from parlour.core.fields import Resolver, dump, key, later_settings_off, load, parse_address, since_edition
from parlour.core.game.game import Game
from parlour.core.moves import Action, Call, Move, Note
from parlour.core.room import R
from parlour.core.types import NEWEST, Chips, Json, Seconds


class Step(NamedTuple):
    action: Action
    call: Call


@dataclass(frozen=True)
class Plan(Generic[R]):
    lead_up: list[Step]
    """To be sent first. Somebody else may be quicker, so a refusal of one of these is no failure."""
    before: R
    """The room as the move finds it, after the lead-up."""
    calls: list[Call]
    after: R
    notes: list[Note]

    @property
    def cost(self) -> Chips:
        return self.after.ledger.held - self.before.ledger.held


def plan(game: Game[R], room: R, move: Move, edition: int) -> Plan[R]:
    """Works out a move's calls and effect, or raises the rules' `Refusal`. It leaves `room` as it is."""
    if move.action.since_edition > edition:
        raise Refusal(
            f"{game.noun.capitalize()} {room.id} is on edition {edition} of the contracts, "
            f"and `{move.action.verb()}` came with edition {move.action.since_edition}."
        )
    lead_up = []
    for action in game.contract.lead_up(room, move):
        lead_up += [Step(action, call) for call in game.calls(room, move.player, action)]
        room = room.copy()
        game.rules.play(room, Move(move.player, action, move.time))
    after = room.copy()
    notes = game.rules.play(after, move)
    return Plan(lead_up, room, list(game.calls(room, move.player, move.action)), after, notes)


def plan_opening(game: Game[R], room: R, edition: int) -> Call:
    """The call that creates a room which the rules have opened.

    A released `create` cannot change, so settings from later editions go in further arguments, from `options` on.
    """
    encoded = game.contract.encode_settings(room.settings)
    args = {"player": room.creator, "settings": encoded}
    passed_over: Json = {}
    for setting in fields(room.settings):
        if since_edition(setting) == 1:
            continue
        passed_over[setting.metadata["argument"]] = encoded
        if getattr(room.settings, setting.name) == setting.metadata["off"]:
            continue
        if since_edition(setting) > edition:
            raise BadSetting(
                f"{key(setting.name)} came with edition {since_edition(setting)} of the contracts, "
                f"and this deployment has edition {edition}. Turn it off. Or its host can add the newer "
                "edition, with `parlour deploy`.",
                key(setting.name),
            )
        args |= passed_over  # A later argument cannot be given without those before it.
    return Call(game.contract.names[0], "create", args)


def settings_for(
    game: Game[Any],
    wishes: Json,
    given: Json,
    edition: int = NEWEST,
    resolve: Resolver = parse_address,
    now: Seconds = 0,
) -> Any:
    """The settings that were `given`, with the game's suggestions for the rest.

    The suggestions follow from what was given, and leave off whatever the edition lacks.
    """
    kind = game.rules.settings
    as_read = dump(load(kind, given, resolve, now))
    lacking = later_settings_off(kind, after=edition)
    suggested = game.page.suggest(wishes | lacking | {name: as_read[name] for name in given})
    return load(kind, suggested | lacking | given, resolve, now)


def with_the_house(settings: Any, house_settings: Json) -> Any:
    """The settings with the arcade's bots in each place that is left to them."""
    unset = {name: tuple(bots) for name, bots in house_settings.items() if getattr(settings, name) is None}
    return replace(settings, **unset)


def defaults_of(game: Game[Any], edition: int) -> Json:
    """The settings whose default was another in that edition. Until the third, each later setting was off."""
    return later_settings_off(game.rules.settings) if edition < min(3, game.contract.edition) else {}
