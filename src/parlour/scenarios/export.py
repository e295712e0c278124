"""A game's transcript, and writing it down as a scenario that plays on the contracts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from parlour.bots.simulation import Simulation
from parlour.core.fields import dump
from parlour.core.game.game import Game
from parlour.core.moves import Move, Opening
from parlour.core.names import folded
from parlour.core.talk import Message
from parlour.core.typed import read_moment
from parlour.core.types import ADDRESS, NOBODY, Address, Json, Seconds
from parlour.scenarios.file import BYSTANDER, HOST, START, earliest_version
from parlour.sdk.connection import Connection
from parlour.sdk.folding import history


@dataclass(frozen=True)
class Transcript:
    game: Game[Any]
    id: int
    opening: Opening
    moves: Sequence[Move]
    now: Seconds
    names: Mapping[Address, str]
    talk: Sequence[tuple[int, Message]] = ()
    """Each message, after how many moves it was sent."""
    lacks_automatic_moves: bool = False


def simulated(game: Simulation[Any], names: Mapping[Address, str] | None = None) -> Transcript:
    """The transcript of a simulation. `names` take the place of the seats' own."""
    return Transcript(
        game.game, 1, game.opening, game.moves, game.now, {**game.names, **(names or {})}, game.talk, True
    )


def live(connection: Connection, game: Game[Any], id: int) -> Transcript:
    opening, moves = history(connection.rooms, game, id, connection.deployment.edition_of_room(game.name, id))
    return Transcript(game, id, opening, moves, connection.now(), connection.names())


def as_scenario(transcript: Transcript) -> tuple[str, list[str]]:
    """The file's text, and what in it is a stand-in for a secret. It ends by expecting how the game stands."""
    game = transcript.game
    opening, moves, caveats = game.simulation.replayable(transcript.opening, transcript.moves)
    room, now = game.rules.open(transcript.id, opening), opening.time
    steps: list[Json] = []
    for move in moves:
        steps += [{"wait": move.time - now}] if move.time > now else []
        now = move.time
        game.rules.play(room, move)
        for automatic in game.automatic_moves(room, now):
            game.rules.play(room, automatic)
        by = {} if move.player == NOBODY else {"by": move.player}
        draw = {} if move.draw is None else {"draw": move.draw}
        steps.append(by | {"do": move.action.verb()} | _given(dump(move.action)) | draw)
    steps += [{"wait": transcript.now - now}] if transcript.now > now else []
    view = game.view(room, max(now, transcript.now))
    steps.append({"expect": {key: view[key] for key in game.simulation.scenario_keys}})

    version = max(earliest_version(game), min(opening.edition, game.contract.edition))
    title = f"{game.title}, {game.noun} {transcript.id}"
    head = {"version": version, "title": title, "game": game.name, "id": transcript.id}
    lines = [
        f" {json.dumps(key)}: {json.dumps(value)},"
        for key, value in (head | {"settings": _settings_of(opening)}).items()
    ]
    text = "\n".join(
        ["{", *lines, ' "steps": [', ",\n".join(f"  {json.dumps(step)}" for step in steps), " ]", "}", ""]
    )
    taken = (HOST, BYSTANDER)
    names = {who: name for who, name in transcript.names.items() if folded(name) not in taken} | {
        opening.creator: HOST
    }
    return ADDRESS.sub(lambda found: json.dumps(names.get(Address(found[0]), found[0]))[1:-1], text), caveats


def _settings_of(opening: Opening) -> Json:
    """A room's settings, with each moment among them moved to a scenario's clock."""
    settings = _given(dump(opening.settings))
    for each in fields(opening.settings):
        if each.metadata.get("read") is read_moment and settings.get(each.name):
            settings[each.name] = START + max(0, settings[each.name] - opening.time)
    return settings


def _given(values: Json) -> Json:
    return {name: value for name, value in values.items() if value is not None}
