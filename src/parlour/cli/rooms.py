"""A game's commands, made from its settings and its actions."""

from typing import Any

import typer

from parlour import DEFAULT_URL, connect
from parlour.cli import talk
from parlour.cli.options import AsJson, Id, Name, Url, given, with_options_of
from parlour.cli.output import answer, complain
from parlour.core.fields import load
from parlour.core.game import Game
from parlour.core.moves import Action
from parlour.core.wording import count, with_names


def commands(game: Game[Any]) -> typer.Typer:
    app = typer.Typer(help=f"Play {game.title}.", no_args_is_help=True)

    def create(url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False, **options: Any) -> None:
        from parlour.sdk.api import Api

        typed = given(game.settings, options)
        account = connect(url, name=name)
        api = Api(url)
        client = game.client().create(account, load(game.settings, typed, account.connection.resolve))
        api.get(client.topic, block=client.receipt.block)
        link = f"{api.url}/{client.topic}"
        answer(as_json, {"id": client.id, "url": link}, f"Opened {game.noun} {client.id}: {link}")

    def list_rooms(url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
        from parlour.sdk.api import Api

        listed = Api(url).get(game.name)
        lines = [
            f"{room['id']:>4}  {room['status']:<22} {count(len(room['players']), 'player'):<12} {room['detail']}"
            for room in listed["rooms"]
        ]
        empty = f"No {game.noun} yet. Open one with `parlour {game.name} create`."
        answer(as_json, listed, with_names("\n".join(lines), listed["names"]) or empty)

    def show(id: Id, url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
        from parlour.sdk.api import Api

        view = Api(url).get(f"{game.name}/{id}")
        answer(as_json, view, f"{game.title}, {game.noun} {id}\n{game.render(view, view['names'])}")

    app.command("create", help=f"Open a new {game.noun}.")(with_options_of(game.settings, create))
    app.command("list", help="List what is being played.")(list_rooms)
    app.command("show", help=f"Show how a {game.noun} stands.")(show)
    for kind in game.actions:
        _add_action(app, game, kind)
    talk.add_commands(app, game)
    return app


def _add_action(app: typer.Typer, game: Game[Any], kind: type[Action]) -> None:
    def act(
        id: Id, url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False, **options: Any
    ) -> None:
        from parlour.sdk.api import Api

        typed = given(kind, options)
        account = connect(url, name=name)
        client = game.client()(account, id)
        notes = [note.text for note in client.act(load(kind, typed, account.connection.resolve))]
        view = Api(url).get(client.topic, block=client.receipt.block)
        told = with_names("\n".join(f"{note}." for note in notes), view["names"] | account.connection.names())
        answer(
            as_json, view | {"gas": client.receipt.gas, "transaction": client.receipt.hash}, told or "Done."
        )
        for note in client.attend():
            complain(with_names(f"{note.text}.", view["names"]))

    app.command(kind.verb(), help=kind.__doc__)(with_options_of(kind, act))
