"""A game's commands, made from its settings and its actions."""

from typing import Any

import typer

from parlour.cli import talk
from parlour.cli.options import AsJson, Id, given, with_options_of
from parlour.cli.output import answer, complain
from parlour.cli.reach import Reach, reaching
from parlour.core.fields import load
from parlour.core.game import Game
from parlour.core.moves import Action
from parlour.core.wording import count, with_names


def commands(game: Game[Any]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True)

    def create(reach: Reach, as_json: AsJson = False, **options: Any) -> None:
        typed = given(game.settings, options)
        account = reach.account
        client = game.client().create(account, load(game.settings, typed, account.connection.resolve))
        reach.view(game, client.id, client.receipt.block)
        link = reach.api and reach.api.link(client.topic)
        answer(
            as_json,
            {"id": client.id, "url": link},
            f"Opened {game.noun} {client.id}" + (f": {link}" if link else "."),
        )

    @reaching
    def list_rooms(reach: Reach, as_json: AsJson = False) -> None:
        listed = reach.listing(game)
        lines = [
            f"{room['id']:>4}  {room['status']:<22} {count(len(room['players']), 'player'):<12} {room['detail']}"
            for room in listed["rooms"]
        ]
        empty = f"No {game.noun} yet. Open one with `parlour {game.name} create`."
        answer(as_json, listed, with_names("\n".join(lines), listed["names"]) or empty)

    @reaching
    def show(reach: Reach, id: Id, as_json: AsJson = False) -> None:
        view = reach.view(game, id)
        answer(as_json, view, f"{game.title}, {game.noun} {id}\n{game.render(view, view['names'])}")

    app.command("create", help=f"Open a new {game.noun}.")(reaching(with_options_of(game.settings, create)))
    app.command("list", help="List what is being played.")(list_rooms)
    app.command("show", help=f"Show how a {game.noun} stands.")(show)
    for kind in game.actions:
        _add_action(app, game, kind)
    talk.add_commands(app, game)
    return app


def _add_action(app: typer.Typer, game: Game[Any], kind: type[Action]) -> None:
    def act(reach: Reach, id: Id, as_json: AsJson = False, **options: Any) -> None:
        typed = given(kind, options)
        account = reach.account
        client = game.client()(account, id)
        notes = [note.text for note in client.act(load(kind, typed, account.connection.resolve))]
        view = reach.view(game, id, client.receipt.block)
        told = with_names("\n".join(f"{note}." for note in notes), view["names"] | account.connection.names())
        answer(
            as_json, view | {"gas": client.receipt.gas, "transaction": client.receipt.hash}, told or "Done."
        )
        for note in client.attend():
            complain(with_names(f"{note.text}.", view["names"]))

    app.command(kind.verb(), help=kind.__doc__)(reaching(with_options_of(kind, act)))
