"""The public names, and docs/python.md, which lists them."""

import ast
import inspect
import re
import textwrap
from dataclasses import MISSING, fields
from importlib import import_module
from itertools import pairwise

from parlour import bots, kit
from parlour.core.crowd import Contest
from parlour.games import pots, tanks, tictactoe
from parlour.games.pots.rules.table import Seat
from parlour.games.tanks.rules.battle import Treaty
from parlour.games.tanks.rules.board import Board
from parlour.sdk.account import Account
from tests.reference.markdown import table

HEAD = """# The Python API

These names are public, and a release changes them only with a step in `CHANGELOG.md`. Any other may change.
[Bots](bots.md) shows them in use, and has the [environments](bots.md#pettingzoo). `python -m tests.reference` writes this page from the code."""

MEMBERS = {
    "parlour": {Account: "player chips top_up rename authorize revoke deploy"},
    "parlour.bots": {
        bots.Turn: "room me now random memory names news messages legal player say sleep",
        bots.SteppedGame: "players moves_so_far play record",
        bots.GameRecord: "opening names moves notes talk room now outcomes winners chips",
        bots.Answer: "carry_out",
    },
    "parlour.games.pots": {
        pots.Table: "round end pots pool seats results min_bid max_bid winning seat",
        Seat: "stakes reallocations paid",
    },
    "parlour.games.tanks": {
        tanks.Battle: """board seats tanks hearts treaties truce phase epoch time_of is_paused is_cease_fire is_endgame
            living points reach in_range tally""",
        tanks.Tank: "player at hearts range points sealed killer",
        Treaty: "number kind offerer target until chips gives asks state",
        Board: "has distance neighbours routes",
    },
    "parlour.games.tictactoe": {
        tictactoe.Match: "players level side board turn stars results winner phase deadline finished points contest",
        Contest: "governors proposals votes chosen has_bid",
    },
    "parlour.kit": {
        kit.Client: "create id room view legal cost act wait say messages mark_as_read invite_bots set_title",
        kit.Room: "id creator settings ledger copy",
        kit.Ledger: "net held take owe pay_owed",
        kit.Twins: "on_a_new_chain players room now wait act must agree held",
        kit.Playground: "token beacon chip player wait",
        kit.Deployed: "address send read",
    },
}
"""By module, the public members of the classes that a program meets there. A module's own names are in its `__all__`."""
WITH_NO_DOCSTRING = {
    "Address": "A player's or a contract's address, in EIP-55's mixed case.",
    "Cell": "A pair of numbers.",
    "Chips": "A whole number of chips.",
    "Seconds": "A time on the game's clock, or a length of time.",
    "Json": "A dictionary that JSON can hold.",
    "DAY": "A day, in seconds.",
    "WEEK": "A week, in seconds.",
    "YEAR": "365 days, in seconds.",
    "seals": "What `simultaneous_game` is built on, for a game whose sealed rounds have another shape, as Prudent Pot's do.",
    "NOBODY": "The address of all zeros.",
    "INVITATION": "The kind of record that calls the house bots to a room.",
    "GAME": "The game, as `describe`, `rules_of`, `authorize` and `Twins` take it.",
    "Strategy": "A function from a `Turn` to an action, or to `None` to wait.",
}


def page():
    parts = [HEAD]
    for name, classes in MEMBERS.items():
        module = import_module(name)
        parts += [
            f"## `{name}`",
            table(["Name", "Is"], [row_of_a_name(module, each) for each in module.__all__]),
        ]
        for kind, members in classes.items():
            parts.append(
                table([f"`{kind.__name__}`", "Is"], [row_of_a_member(kind, each) for each in members.split()])
            )
    parts.append(
        "`parlour.kit.build` has the build hook, and `compile_contracts`, which compiles a package's Vyper."
    )
    return "\n\n".join(parts) + "\n"


def row_of_a_name(module, name):
    value = getattr(module, name)
    if name in WITH_NO_DOCSTRING:
        return f"`{name}`", WITH_NO_DOCSTRING[name]
    sentence = first_paragraph(ast.get_docstring(definition_of(value)), name)
    if inspect.isfunction(value):
        return f"`{name}({parameters(value)})`", sentence
    if issubclass(value, kit.Action) and value is not kit.Action:
        given = [
            each.name + ("" if each.default is MISSING else f"={each.default!r}") for each in fields(value)
        ]
        return f"`{name}({', '.join(given)})`", sentence
    if issubclass(value, kit.Client) and value is not kit.Client:
        verbs = [
            f"`{verb}({parameters(method)})`"
            for verb, method in vars(value).items()
            if is_a_verb(verb, method)
        ]
        sentence += f" It is a [`Client`](#parlourkit), with these short forms of `act`: {', '.join(verbs)}."
    return f"`{name}`", sentence


def row_of_a_member(kind, name):
    member = getattr(kind, name, None)
    if callable(member):
        return f"`{name}({parameters(member)})`", first_paragraph(member.__doc__, name)
    if hasattr(member, "__get__"):
        return f"`{name}`", first_paragraph(member.__doc__, name)
    for node in ast.walk(definition_of(kind)):
        for statement, after in pairwise(
            node.body if isinstance(node, ast.ClassDef | ast.FunctionDef) else []
        ):
            if ast.unparse(statement).removeprefix("self.").startswith((f"{name}:", f"{name} =")):
                return f"`{name}`", first_paragraph(isinstance(after, ast.Expr) and after.value.value, name)
    raise AssertionError(f"{kind.__name__} has no {name}")


def is_a_verb(name, method):
    return inspect.isfunction(method) and not name.startswith("_") and not hasattr(kit.Client, name)


def definition_of(value):
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def parameters(function):
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"
    ]
    return re.sub("<.*? at 0x\\w+>", "...", str(inspect.Signature(bare))[1:-1])


def first_paragraph(docstring, name):
    assert docstring, f"{name} is public, so it needs a sentence"
    return docstring.partition("\n\n")[0]
