"""A game's commands, made from its settings and its actions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parlour.cli import talk
from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson, Id, given, with_options_of
from parlour.cli.output import answer, complain
from parlour.core.errors import BadInput, ParlourError
from parlour.core.fields import load
from parlour.core.game.game import Game
from parlour.core.game.plan import settings_for
from parlour.core.moves import Action
from parlour.core.names import folded
from parlour.core.typed import read_time
from parlour.core.types import ADDRESS, Address, Json
from parlour.core.wording import count, listing, with_names

if TYPE_CHECKING:
    from parlour.sdk.client import Client

Length = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Take the form's suggestions for this length, such as 10m or 7d."),
]


def commands(game: Game[Any]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True)

    def create(access: Access, length: Length = None, as_json: AsJson = False, **options: Any) -> None:
        from parlour.sdk.client import client_class

        typed = given(game.rules.settings, options)
        account = access.account
        connection = account.connection
        settings: Any
        if length is None:
            settings = load(game.rules.settings, typed, connection.resolve, connection.now())
        else:
            wishes = {"length": read_time(length), "creator": account.player}
            edition = connection.deployment.newest_edition(game.name).number
            settings = settings_for(game, wishes, typed, edition, connection.resolve, connection.now())
        for name in typed.keys() & {each.name for each in fields(settings) if each.metadata.get("read_file")}:
            read = listing(map(str, getattr(settings, name)))
            complain(connection.with_names(f"These were read as the {name}: {read}."))
        with account.outbox.turn():  # So that a command which is killed before it has told can be run again.
            client = client_class(game).create(account, settings)
            about = ""
            with _after_a_move():
                about = game.about(client.room().settings)
            link = access.api and access.api.link(client.topic)
            opened = f"Opened {game.noun} {client.id}" + (f": {link}" if link else ".")
            answer(as_json, {"id": client.id, "url": link, "about": about}, f"{opened}\n{about}")

    @with_access
    def list_rooms(access: Access, as_json: AsJson = False) -> None:
        listed = access.listing(game)
        lines = [
            f"{room['id']:>4}  {room['status']:<22} {count(len(room['players']), 'player'):<12} {room['detail']}"
            + (f". {room['title']}" if room.get("title") else "")
            for room in listed["rooms"]
        ]
        empty = f"No {game.noun} yet. Open one with `parlour {game.name} create`."
        answer(as_json, listed, with_names("\n".join(lines), listed["names"]) or empty)

    @with_access
    def show(access: Access, id: Id, as_json: AsJson = False) -> None:
        view = access.view(game, id)
        if view.get("diverged"):
            complain(view["diverged"])
        if excuse := view.get("bots", {}).get("excuse"):
            complain(excuse)
        answer(
            as_json,
            view,
            f"{view.get('title') or game.title}, {game.noun} {id}\n{game.terminal(view, view['names'])}",
        )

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
        action = load(kind, typed, partial(_player_called, client), account.connection.now())
        view: Json = {"names": {}}
        names: Json = {}
        with account.outbox.turn():
            notes = [note.text for note in client.act(action)]
            assert client.receipt
            with _after_a_move():
                if not account.connection.rooms.needs_a_long_read():  # Only a claim can leave it so.
                    view = access.view(game, id, client.receipt.block)
                unnamed = set(ADDRESS.findall(" ".join(notes))) - view["names"].keys()
                names = view["names"] | account.connection.names_of(unnamed)
            told = with_names("\n".join(f"{note}." for note in notes), names)
            answer(
                as_json,
                view | {"gas": client.receipt.gas, "transaction": client.receipt.hash},
                told or "Done.",
            )
        for note in client.attend():
            complain(with_names(f"{note.text}.", names))

    app.command(kind.verb(), help=kind.__doc__)(with_access(with_options_of(kind, act)))


@contextmanager
def _after_a_move() -> Iterator[None]:
    """Guards the reading that follows a move, so that its failure does not pass for the move's."""
    try:
        yield
    except ParlourError as error:
        complain(f"The move was played, but the game could not be read afterwards. {error}")


def _player_called(client: "Client[Any]", typed: str) -> Address:
    if ADDRESS.fullmatch(typed):
        return client.connection.resolve(typed)
    player = client.game.nicknames(client.room()).get(typed)
    if player is None:
        return client.connection.resolve(typed)
    for other, name in client.connection.names_like(typed).items():
        if folded(name) == folded(typed) and other != player:
            raise BadInput(f"{typed} is both a player's name and another's place here. Give an address.")
    return player
