"""Writes the reference at the end of docs/bots.md from the code: `python -m tests.reference`."""

import ast
import inspect
from dataclasses import fields
from itertools import pairwise

from parlour.bots import Turn
from parlour.core.crowd import Contest
from parlour.core.fields import describe
from parlour.core.room import Ledger, Room
from parlour.games import pots, tanks, tictactoe
from parlour.games.pots.rules.table import Seat
from parlour.games.tanks.rules.battle import Treaty
from parlour.games.tanks.rules.board import Board
from tests.support.vyper import ROOT

PAGE = ROOT / "docs/bots.md"
START = "## Reference\n"
SECTIONS = [
    ("Every game", [Turn, Room, Ledger], None),
    ("Prudent Pot", [pots.Table, Seat], pots.GAME),
    ("Tank Trust Tactics", [tanks.Battle, tanks.Tank, Treaty, Board], tanks.GAME),
    ("CrowdSourced TicTacToe", [tictactoe.Match, Contest], tictactoe.GAME),
]
NOT_FOR_BOTS = "require_playing require_room_for bank end take pay owe pay_owed propose call vote advance abandon slash".split()


def members(kind):
    """Each public field, property and helper: how it is written, its type and its docstring."""
    body = ast.parse(inspect.getsource(kind)).body[0].body
    for node, after in pairwise([*body, None]):
        if isinstance(node, ast.AnnAssign):
            yield (
                node.target.id,
                ast.unparse(node.annotation),
                after.value.value if isinstance(after, ast.Expr) else "",
            )
        elif isinstance(node, ast.FunctionDef) and node.name not in NOT_FOR_BOTS:
            arguments = (
                "" if node.decorator_list else f"({', '.join(each.arg for each in node.args.args[1:])})"
            )
            yield node.name + arguments, ast.unparse(node.returns), ast.get_docstring(node) or ""


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(
        "| " + " | ".join(" ".join(cell.replace("|", "\\|").split()) for cell in line) + " |"
        for line in lines
    )


def action_row(kind):
    arguments = [
        each.name + ("" if about["required"] else f"={each.default!r}")
        for each, about in zip(fields(kind), describe(kind), strict=True)
    ]
    return f"`{kind.__name__}({', '.join(arguments)})`", kind.__doc__


def reference():
    parts = [
        START.strip(),
        "Written from the code by `python -m tests.reference`. A `Cell` is a pair of numbers, and `Seconds` are on the game's clock.",
    ]
    for title, kinds, game in SECTIONS:
        parts.append(f"### {title}")
        for kind in kinds:
            rows = [
                (f"`{name}`", f"`{type}`", doc)
                for name, type, doc in members(kind)
                if not name.startswith("_")
            ]
            parts.append(table([f"`{kind.__name__}`", "Type", "Is"], rows))
        if game:
            parts.append(
                table(
                    [f"Action, from `parlour.games.{game.name}`", "Does"], map(action_row, game.rules.actions)
                )
            )
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text().partition(START)[0] + reference())
