"""Turning what a player asks for into calls. It is pure, and the Python client and the page both use it."""

from dataclasses import Field, dataclass, fields
from typing import Any, Generic, NamedTuple

from parlour.core.errors import BadSetting, Refusal
from parlour.core.fields import key, since_edition
from parlour.core.game.game import Game
from parlour.core.moves import Action, Call, Move, Note
from parlour.core.room import R
from parlour.core.types import Chips, Json

HOW_TO_UPGRADE = "Its host can add the newer one with `parlour deploy`."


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
    for setting in _later_settings_in_use(room.settings):
        if since_edition(setting) > edition:
            raise BadSetting(
                f"{key(setting.name)} came with edition {since_edition(setting)} of the contracts, "
                f"and this deployment has edition {edition}. {HOW_TO_UPGRADE}",
                key(setting.name),
            )
        args["options"] = args[setting.metadata["argument"]] = encoded
    return Call(game.contract.names[0], "create", args)


def suggestions(game: Game[Any], wishes: Json, edition: int) -> Json:
    """The game's suggested settings, less those that the edition does not have."""
    too_new = {key(each.name) for each in fields(game.rules.settings) if since_edition(each) > edition}
    return {name: value for name, value in game.page.suggest(wishes).items() if name not in too_new}


def _later_settings_in_use(settings: Any) -> list[Field[Any]]:
    return [
        each
        for each in fields(settings)
        if since_edition(each) > 1 and getattr(settings, each.name) != each.default
    ]
