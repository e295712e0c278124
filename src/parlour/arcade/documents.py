"""Rooms, games and plans as JSON."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fastapi import Response

from parlour.arcade.arcade import Arcade
from parlour.arcade.index.snapshot import Snapshot
from parlour.chain.deployment import Deployment
from parlour.core.errors import Refusal
from parlour.core.fields import as_json, describe
from parlour.core.game.game import Game
from parlour.core.game.plan import Plan
from parlour.core.moves import Call, Trait
from parlour.core.types import ADDRESS, Address, Json

RENAMES_SHOWN = 10


def past_state(arcade: Arcade, snapshot: Snapshot) -> Json:
    game, room, time = snapshot.game, snapshot.room, snapshot.time
    return game.document(room, time) | {
        "edition": snapshot.edition.number,
        "contracts": snapshot.edition.contracts,
        "diverged": snapshot.diverged,
        "awaiting": game.awaiting(room, time)._asdict(),
        "opening_cost": room.ledger.opening,
        "steps": snapshot.steps,
        "talk": arcade.records.last_message.get(str(snapshot.room_id), 0),
    }


def present_state(arcade: Arcade, snapshot: Snapshot) -> Json:
    recorded = arcade.records.of_room(str(snapshot.room_id))
    return past_state(arcade, snapshot) | {
        "bots": {"invited": recorded["invited"], "excuse": arcade.bots_excuse(snapshot.room_id)},
        "rematch": recorded["rematch"],
        "title": recorded["title"],
        "renames": arcade.records.naming.changes(snapshot.players, snapshot.opened)[-RENAMES_SHOWN:],
        "clock": arcade.chain.clock(),
        "block": snapshot.block,
    }


def row(arcade: Arcade, game: str, listed: Json) -> Json:
    return listed | {"title": arcade.records.of_room(f"{game}/{listed['id']}")["title"]}


def deployment(served: Deployment) -> Json:
    """Clients of the first release take only format 1, and they pass over the keys that were added since."""
    return replace(served, drand={}).as_json() | {"format": 1}  # A relay's URL may hold a key.


def game(served: Game[Any]) -> Json:
    return {
        "title": served.title,
        "noun": served.noun,
        "pitch": served.pitch,
        "play_now": served.page.play_now,
        "has_house_room": served.bots.first_room is not None,
        "refusals": Refusal.sentences(served.contract.package),
        "actions": [
            {
                "verb": kind.verb(),
                "help": kind.__doc__,
                "fields": describe(kind),
                "traits": [str(trait.name).lower() for trait in Trait if trait in kind.traits],
                "since_edition": kind.since_edition,
            }
            for kind in served.rules.actions
        ],
    }


def call(planned: Call) -> Json:
    return {"contract": planned.contract, "name": planned.function, "args": _exact(planned.args)}


def _exact(value: Any) -> Any:
    """JavaScript rounds large numbers, so they are given as text."""
    if isinstance(value, dict):
        return {name: _exact(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    if isinstance(value, int) and abs(value) >= 2**53:
        return str(value)
    return value


def plan(planned: Plan[Any]) -> Json:
    return {
        "lead_up": [call(step.call) for step in planned.lead_up],
        "calls": [call(each) for each in planned.calls],
        "notes": [note._asdict() for note in planned.notes],
        "cost": planned.cost,
    }


def with_names(document: Mapping[str, Any], names: Mapping[Address, str]) -> bytes:
    """The document, with the name of each player in it under `names`."""
    text = encode(document)
    known = {address: names[address] for address in set(ADDRESS.findall(text)) if address in names}
    separator = "," if document else ""
    return f'{text[:-1]}{separator}"names":{encode(known)}}}'.encode()


def reply(arcade: Arcade, document: Mapping[str, Any]) -> Response:
    return Response(with_names(document, arcade.records.names), media_type="application/json")


def encode(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=as_json)
