"""The commands that every game has for talk and for the house bots."""

from typing import Annotated, Any

import typer

from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson, Id
from parlour.cli.output import answer
from parlour.core.game.game import Game
from parlour.core.records import INVITATION
from parlour.core.wording import with_names


def add_commands(app: typer.Typer, game: Game[Any]) -> None:
    @app.command()
    @with_access
    def say(
        access: Access,
        id: Id,
        text: str,
        to: Annotated[
            str | None, typer.Option(help="A player, for a message that only they can read.")
        ] = None,
        as_json: AsJson = False,
    ) -> None:
        """Write to everyone, or to one player."""
        account = access.account
        access.client(game, id).say(text, to=account.connection.resolve(to) if to else None)
        answer(as_json, {"ok": True}, "Sent.")

    @app.command()
    @with_access
    def messages(access: Access, id: Id, as_json: AsJson = False) -> None:
        """Read the public channel and your private messages."""
        account = access.account
        read, names = access.client(game, id).messages(), account.connection.names()
        lines = [
            with_names(f"{sender} to {recipient or 'everyone'}: ", names) + text.replace("\n", "\\n")
            for sender, recipient, text in read
        ]
        answer(
            as_json, [message._asdict() for message in read], "\n".join(lines) or "Nobody has said anything."
        )

    @with_access
    def invite_bots(
        access: Access,
        id: Id,
        hard: Annotated[bool, typer.Option(help="Ask for the strong ones.")] = False,
        as_json: AsJson = False,
    ) -> None:
        """Ask the house bots to fill the empty places."""
        access.client(game, id).invite_bots(hard=hard)
        answer(as_json, {"ok": True}, "The house bots are on their way.")

    if INVITATION in game.records:
        app.command()(invite_bots)
