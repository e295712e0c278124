"""Exit status: 0 done, 1 refused by the rules or the chain, 2 wrong use or unreadable input, 3 not known yet."""

import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from parlour import games
from parlour.cli import (
    account,
    backup,
    botkit,
    classes,
    deploy,
    host,
    mcp,
    rooms,
    scenario,
    standings,
    up,
    verify,
)
from parlour.cli.output import complain, say
from parlour.core.errors import BadInput, MoveInDoubt, ParlourError

COMMANDS = (
    up.up,
    backup.backup,
    backup.restore,
    standings.standings,
    scenario.scenario,
    botkit.bot,
    botkit.simulate,
    botkit.tournament,
    botkit.export,
    mcp.mcp,
    deploy.deploy,
    verify.verify,
)


def build(wanted: str | None = None) -> typer.Typer:
    """The command line. Games are slow to load and their commands slow to make, so it has only the one that is wanted."""
    app = typer.Typer(
        help="Multiplayer games of trust whose referee is a contract. Start with `parlour up`.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for command in COMMANDS:
        app.command()(command)
    app.add_typer(account.app, name="account")
    app.add_typer(host.app, name="host")
    app.add_typer(classes.app, name="class")
    if wanted in ("account", "host", "class", "--version", *(command.__name__ for command in COMMANDS)):
        return app
    if wanted in games.installed():
        game = games.game_called(wanted)
        app.add_typer(rooms.commands(game), name=game.name, help=f"Play {game.title}.")
        return app
    for game in games.catalogue().values():
        app.add_typer(typer.Typer(), name=game.name, help=f"Play {game.title}.")
    for failure in games.failures().values():
        complain(failure)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        say(f"parlour {version('parlour')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The options of `parlour` itself."""


def _require_text(arguments: list[str]) -> None:
    """Refuses an argument that is neither text nor the name of a file that exists."""
    for argument in arguments:
        try:
            argument.encode()
        except UnicodeEncodeError:
            if not Path(argument).exists():
                raise BadInput(f"{argument[:40]!a} is not UTF-8. Set your terminal to that.") from None


def _fix_the_order_of_sets() -> None:
    """Starts the command again with Python's hashes seeded, so that a strategy which loops over a set repeats."""
    if "PYTHONHASHSEED" not in os.environ:
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONHASHSEED": "0"})


def main() -> None:
    if sys.argv[1:2] in (["simulate"], ["tournament"]):
        _fix_the_order_of_sets()
    try:
        _require_text(sys.argv[1:])
        build(next(iter(sys.argv[1:]), None))(prog_name="parlour")
    except ParlourError as error:
        complain(str(error))
        if isinstance(error, MoveInDoubt):
            sys.exit(3)
        sys.exit(2 if isinstance(error, BadInput) else 1)
