"""Exit status: 0 done, 1 refused by the rules or the chain, 2 wrong use or unreadable input."""

import sys

import typer

from parlour.cli import account, backup, botkit, deploy, rooms, scenario, up
from parlour.cli.output import complain
from parlour.core.errors import BadInput, ParlourError
from parlour.games import catalogue


def build(wanted: str | None = None) -> typer.Typer:
    """A game's commands are slow to make, so only the wanted game gets them."""
    app = typer.Typer(
        help="Multiplayer games of trust whose referee is a contract. Start with `parlour up`.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.command()(up.up)
    app.command()(backup.backup)
    for command in (
        scenario.scenario,
        botkit.bot,
        botkit.simulate,
        botkit.export,
        deploy.deploy,
        deploy.verify,
    ):
        app.command()(command)
    app.add_typer(account.app, name="account")
    for game in catalogue().values():
        group = rooms.commands(game) if game.name == wanted else typer.Typer()
        app.add_typer(group, name=game.name, help=f"Play {game.title}.")
    return app


def main() -> None:
    try:
        build(next(iter(sys.argv[1:]), None))(prog_name="parlour")
    except ParlourError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, BadInput) else 1)
