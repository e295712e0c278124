"""A game's commands, made from its settings and its actions."""

from typing import Any

import typer

from parlour.cli import talk
from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson, Id, given, with_options_of
from parlour.cli.output import answer, complain
from parlour.core.fields import load
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.wording import count, with_names


def commands(game: Game[Any]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True)

    def create(access: Access, as_json: AsJson = False, **options: Any) -> None:
        from parlour.sdk.client import client_class

        typed = given(game.rules.settings, options)
        account = access.account
        client = client_class(game).create(
            account, load(game.rules.settings, typed, account.connection.resolve)
        )
        access.view(game, client.id, account.connection.last_block)
        link = access.api and access.api.link(client.topic)
        answer(
            as_json,
            {"id": client.id, "url": link},
            f"Opened {game.noun} {client.id}" + (f": {link}" if link else "."),
        )

    @with_access
    def list_rooms(access: Access, as_json: AsJson = False) -> None:
        listed = access.listing(game)
        lines = [
            f"{room['id']:>4}  {room['status']:<22} {count(len(room['players']), 'player'):<12} {room['detail']}"
            for room in listed["rooms"]
        ]
        empty = f"No {game.noun} yet. Open one with `parlour {game.name} create`."
        answer(as_json, listed, with_names("\n".join(lines), listed["names"]) or empty)

    @with_access
    def show(access: Access, id: Id, as_json: AsJson = False) -> None:
        view = access.view(game, id)
        if view.get("diverged"):
            complain(view["diverged"])
        answer(as_json, view, f"{game.title}, {game.noun} {id}\n{game.terminal(view, view['names'])}")

    app.command("create", help=f"Open a new {game.noun}.")(
        with_access(with_options_of(game.rules.settings, create))
    )
    app.command("list", help="List what is being played.")(list_rooms)
    app.command("show", help=f"Show how a {game.noun} stands.")(show)
    for kind in game.rules.actions:
        _add_action(app, game, kind)
    talk.add_commands(app, game)
    return app


def _add_action(app: typer.Typer, game: Game[Any], kind: type[Action]) -> None:
    def act(access: Access, id: Id, as_json: AsJson = False, **options: Any) -> None:
        typed = given(kind, options)
        account = access.account
        client = access.client(game, id)
        notes = [note.text for note in client.act(load(kind, typed, account.connection.resolve))]
        assert client.receipt
        view = access.view(game, id, client.receipt.block)
        told = with_names("\n".join(f"{note}." for note in notes), view["names"] | account.connection.names())
        answer(
            as_json, view | {"gas": client.receipt.gas, "transaction": client.receipt.hash}, told or "Done."
        )
        for note in client.attend():
            complain(with_names(f"{note.text}.", view["names"]))

    app.command(kind.verb(), help=kind.__doc__)(with_access(with_options_of(kind, act)))
