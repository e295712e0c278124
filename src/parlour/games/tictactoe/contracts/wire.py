"""Settings, layouts and events, to and from the shapes that the contract uses."""

from parlour.core.moves import values
from parlour.games.tictactoe.rules import actions as do
from parlour.games.tictactoe.rules import openings
from parlour.games.tictactoe.rules.layouts import COVERED, SPECIAL, Cells
from parlour.games.tictactoe.rules.match import Match
from parlour.games.tictactoe.rules.settings import Settings
from parlour.kit import NOBODY, Action, Address, Call, Event, Json, Move, Opening, from_args, named_call

_EVENTS: dict[str, type[Action]] = {
    "Joined": do.Join,
    "Played": do.Play,
    "Voted": do.Vote,
    "Advanced": do.Advance,
    "Claimed": do.Claim,
    "Resigned": do.Resign,
    "Cancelled": do.Cancel,
    "Left": do.Leave,
    "Readied": do.Ready,
    "Stopped": do.Stop,
}


def encode_settings(settings: Settings) -> Json:
    return values(settings) | {
        "treasury": settings.treasury or NOBODY,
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


def calls(match: Match, player: Address, action: Action) -> list[Call]:
    """An action's calls. A layout's bidder deploys its contract, and adds that `level` to the call."""
    more: Json = {}
    match action:
        case do.Propose(contract=contract) if contract:
            more = {"level": contract}
        case do.Call(side):
            more = {"heads": side == "heads"}
        case do.Reveal(content, salt):
            more = {"is_bomb": content == "bomb", "salt": openings.parse_salt(salt) if salt else bytes(32)}
    return [named_call("TicTacToe", match, player, action, **more)]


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
            treasury = None if raw["treasury"] == NOBODY else raw["treasury"]
            settings = from_args(Settings, raw, opener=opener, bomb=bomb, treasury=treasury)
            return Opening(args["player"], settings, event.time)
        case "Proposed":
            action = do.Examined(decode_layout(args["layout"]), args["layout"]["hashes"], args["fault"])
        case "Revealed":
            action = do.Reveal("bomb" if args["is_bomb"] else "star")
        case "Voted" if args["target"] == NOBODY:
            action = do.VoteForNone()
        case "Called":
            action = do.Call("heads" if args["heads"] else "tails")
        case name:
            action = from_args(_EVENTS[name], args)
    return Move(args.get("player", NOBODY), action, event.time, args.get("draw"))
