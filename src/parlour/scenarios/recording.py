"""A game as one page that replays it on the real board, with no server. web/src/recording.tsx shows it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import jinja2

from parlour.core.changes import changes
from parlour.core.fields import as_json
from parlour.core.game.game import Game
from parlour.core.moves import Move, Note
from parlour.core.names import stand_in_name
from parlour.core.story import Line, Storyteller, plain_line
from parlour.core.talk import Message
from parlour.core.types import ADDRESS, Json, Seconds
from parlour.scenarios.export import Transcript
from parlour.sdk.folding import notes_of_the_clock

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{{ title }}: replay</title>
<style>{{ style | safe }}</style>
<div id="app"></div>
<script id="recording" type="application/json">{{ recording | tojson }}</script>
<script type="module">{{ script | safe }}</script>
</html>
"""


def as_a_page(transcript: Transcript) -> str:
    built = files("parlour") / "_built" / "recording"
    script = (built / "recording.js").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True)
    # By default `tojson` sorts keys, and their order is that of the seats.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_PAGE).render(
        title=transcript.game.title,
        style=(built / "recording.css").read_text("utf-8"),
        script=script.replace("</script", r"<\/script"),
        recording=_recording(transcript),
    )


def _recording(transcript: Transcript) -> Json:
    """The first state, and for each later step what it changed."""
    game = transcript.game
    first: Json = {}
    latest: Json = {}
    steps: list[list[Json]] = []
    notes: list[Json] = []
    players = set()
    for step, (state, told) in enumerate(_moments(transcript)):
        if step == 0:
            first = state
        else:
            steps.append(list(changes(latest, state)))
        latest = state
        for line in told:
            players.update(line["concerns"])
            notes.append(
                json.loads(json.dumps(line, default=as_json))
                | {"number": len(notes) + 1, "step": step, "time": state["clock"]}
            )
    players.update(ADDRESS.findall(json.dumps([first, latest])))
    return {
        "game": game.name,
        "about": {"title": game.title, "noun": game.noun, "pitch": game.pitch},
        "names": {player: transcript.names.get(player, stand_in_name(player)) for player in sorted(players)}
        | {transcript.opening.creator: transcript.names.get(transcript.opening.creator, "The host")},
        "first": first,
        "steps": steps,
        "notes": notes,
    }


def _moments(transcript: Transcript) -> Iterator[tuple[Json, list[Line]]]:
    """The state and the story's new lines at the opening, after each move, and at the end."""
    game, now, teller = transcript.game, transcript.opening.time, Storyteller()
    room = game.rules.open(transcript.id, transcript.opening)
    said = defaultdict(list)
    for moves_before, message in transcript.talk:
        said[moves_before].append(plain_line(_as_a_note(message), by=message.sender))

    def until(time: Seconds) -> list[Line]:
        return [
            teller.of_the_clock(game, room, note, time) for note in notes_of_the_clock(game, room, now, time)
        ]

    def play(move: Move) -> list[Line]:
        return teller.of_a_move(game, room, move, game.rules.play(room, move))

    yield _state(game, room, now, 0), []
    for step, move in enumerate(transcript.moves, 1):
        lines = until(move.time) + said[step - 1] + play(move)
        now = move.time
        if transcript.lacks_automatic_moves:
            for automatic in game.automatic_moves(room, now):
                lines += play(automatic)
        yield _state(game, room, now, step), lines
    last = len(transcript.moves)
    if lines := until(transcript.now) + said[last]:
        yield _state(game, room, transcript.now, last + 1), lines


def _state(game: Game[Any], room: Any, now: Seconds, step: int) -> Json:
    about = {
        "awaiting": game.awaiting(room, now)._asdict(),
        "opening_cost": room.ledger.opening,
        "steps": step,
    }
    state: Json = json.loads(json.dumps(game.document(room, now) | about, default=as_json))
    return state


def _as_a_note(message: Message) -> Note:
    whom = f" to {message.recipient}, in private" if message.recipient else ""
    return Note("talk", f"{message.sender} said{whom}: {message.text}")
