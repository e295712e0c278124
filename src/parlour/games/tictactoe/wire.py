"""Settings, layouts and events, to and from the shapes that the contract uses."""

from parlour.core.moves import Action, Event, Move, Opening, from_args, values
from parlour.core.types import NOBODY, Json
from parlour.games.tictactoe import actions as do
from parlour.games.tictactoe.layouts import COVERED, SPECIAL, Cells
from parlour.games.tictactoe.settings import Settings

_EVENTS: dict[str, type[Action]] = {
    "Joined": do.Join,
    "Played": do.Play,
    "Voted": do.Vote,
    "Advanced": do.Advance,
    "Claimed": do.Claim,
}


def encode_settings(settings: Settings) -> Json:
    return values(settings) | {
        "loser_opens": settings.opener == "loser",
        "bomb_ends_match": settings.bomb == "match",
    }


def encode_layout(cells: Cells) -> Json:
    sets = {"x": "X", "o": "O", "covered": SPECIAL}
    return {
        name: sum(1 << 16 * r + c for (r, c), mark in cells.items() if mark in marks)
        for name, marks in sets.items()
    }


def decode_cells(sets: dict[str, int]) -> Cells:
    """Takes a set of cells for each mark. Where two overlap, the later wins."""
    return {divmod(bit, 16): mark for mark, cells in sets.items() for bit in range(256) if cells >> bit & 1}


def decode_layout(layout: Json) -> Cells:
    return decode_cells({"X": layout["x"], "O": layout["o"], COVERED: layout["covered"]})


def read(event: Event) -> Opening | Move:
    args = event.args
    action: Action
    match event.name:
        case "Created":
            raw = args["settings"]
            opener, bomb = (
                "loser" if raw["loser_opens"] else "x",
                "match" if raw["bomb_ends_match"] else "level",
            )
            return Opening(args["player"], from_args(Settings, raw, opener=opener, bomb=bomb), event.time)
        case "Proposed":
            action = do.Examined(decode_layout(args["layout"]), args["layout"]["hashes"], args["fault"])
        case "Revealed":
            action = do.Reveal("bomb" if args["is_bomb"] else "star")
        case "Called":
            action = do.Call("heads" if args["heads"] else "tails")
        case name:
            action = from_args(_EVENTS[name], args)
    return Move(args.get("player", NOBODY), action, event.time, args.get("draw"))
