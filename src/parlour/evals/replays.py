"""A game as Inspect's log keeps it, from which the report makes a replay."""

from parlour.bots import GameRecord, Message
from parlour.core.fields import dump, dump_action, load
from parlour.core.moves import Move, Opening
from parlour.core.types import Json
from parlour.games.tanks import GAME
from parlour.scenarios.export import Transcript


def as_json(record: GameRecord) -> Json:
    return {
        "creator": record.opening.creator,
        "settings": dump(record.opening.settings),
        "names": dict(record.names),
        "moves": [[player, dump_action(action), time, draw] for player, action, time, draw in record.moves],
        "talk": [[moves_before, *message] for moves_before, message in record.talk],
        "now": record.now,
    }


def transcript_of(kept: Json, names: Json) -> Transcript:
    """`names` take the place of the seats' own."""
    given = {name: value for name, value in kept["settings"].items() if value is not None}
    opening = Opening(kept["creator"], load(GAME.rules.settings, given), 0)
    moves = [
        Move(player, GAME.parse_action(action), time, draw) for player, action, time, draw in kept["moves"]
    ]
    talk = [(moves_before, Message(*words)) for moves_before, *words in kept["talk"]]
    return Transcript(GAME, 1, opening, moves, kept["now"], kept["names"] | names, talk, True)
