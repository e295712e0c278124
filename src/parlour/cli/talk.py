"""The commands that every game has for talk and for the house bots."""

from typing import Annotated, Any

import typer

from parlour import DEFAULT_URL, connect
from parlour.cli.options import AsJson, Id, Name, Url
from parlour.cli.output import answer
from parlour.core.game import Game
from parlour.core.wording import with_names


def add_commands(app: typer.Typer, game: Game[Any]) -> None:
    @app.command()
    def say(
        id: Id,
        text: str,
        to: Annotated[
            str | None, typer.Option(help="A player, for a message that only they can read.")
        ] = None,
        url: Url = DEFAULT_URL,
        name: Name = None,
        as_json: AsJson = False,
    ) -> None:
        """Write to everyone, or to one player."""
        account = connect(url, name=name)
        game.client()(account, id).say(text, to=account.connection.resolve(to) if to else None)
        answer(as_json, {"ok": True}, "Sent.")

    @app.command()
    def messages(id: Id, url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
        """Read the public channel and your private messages."""
        account = connect(url, name=name)
        read, names = game.client()(account, id).messages(), account.connection.names()
        lines = [
            with_names(f"{sender} to {recipient or 'everyone'}: ", names) + text.replace("\n", "\\n")
            for sender, recipient, text in read
        ]
        answer(
            as_json, [message._asdict() for message in read], "\n".join(lines) or "Nobody has said anything."
        )

    def invite_bots(
        id: Id,
        hard: Annotated[bool, typer.Option(help="Ask for the strong ones.")] = False,
        url: Url = DEFAULT_URL,
        name: Name = None,
        as_json: AsJson = False,
    ) -> None:
        """Ask the house bots to fill the empty places."""
        game.client()(connect(url, name=name), id).invite_bots(hard=hard)
        answer(as_json, {"ok": True}, "The house bots are on their way.")

    if "bots" in game.records:
        app.command()(invite_bots)
