"""The commands that every game has for talk and for the house bots."""

from typing import Annotated, Any

import typer

from parlour.cli.options import AsJson, Id
from parlour.cli.output import answer
from parlour.cli.reach import Reach, reaching
from parlour.core.game import Game
from parlour.core.wording import with_names


def add_commands(app: typer.Typer, game: Game[Any]) -> None:
    @app.command()
    @reaching
    def say(
        reach: Reach,
        id: Id,
        text: str,
        to: Annotated[
            str | None, typer.Option(help="A player, for a message that only they can read.")
        ] = None,
        as_json: AsJson = False,
    ) -> None:
        """Write to everyone, or to one player."""
        account = reach.account
        game.client()(account, id).say(text, to=account.connection.resolve(to) if to else None)
        answer(as_json, {"ok": True}, "Sent.")

    @app.command()
    @reaching
    def messages(reach: Reach, id: Id, as_json: AsJson = False) -> None:
        """Read the public channel and your private messages."""
        account = reach.account
        read, names = game.client()(account, id).messages(), account.connection.names()
        lines = [
            with_names(f"{sender} to {recipient or 'everyone'}: ", names) + text.replace("\n", "\\n")
            for sender, recipient, text in read
        ]
        answer(
            as_json, [message._asdict() for message in read], "\n".join(lines) or "Nobody has said anything."
        )

    @reaching
    def invite_bots(
        reach: Reach,
        id: Id,
        hard: Annotated[bool, typer.Option(help="Ask for the strong ones.")] = False,
        as_json: AsJson = False,
    ) -> None:
        """Ask the house bots to fill the empty places."""
        game.client()(reach.account, id).invite_bots(hard=hard)
        answer(as_json, {"ok": True}, "The house bots are on their way.")

    if "bots" in game.records:
        app.command()(invite_bots)
