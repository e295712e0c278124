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
        text: Annotated[str, typer.Argument(help="Up to 500 characters.")],
        to: Annotated[
            str | None, typer.Option(help="A player, for a message that only they can read.")
        ] = None,
        as_json: AsJson = False,
    ) -> None:
        """Write to everyone, or to one player."""
        access.client(game, id).say(text, to=to)
        answer(as_json, {"ok": True}, "Sent.")

    @app.command()
    @with_access
    def messages(
        access: Access,
        id: Id,
        after: Annotated[int, typer.Option(min=0, help="Only those after the one with this number.")] = 0,
        as_json: AsJson = False,
    ) -> None:
        """Read the public channel and your private messages."""
        account = access.account
        client = access.client(game, id)
        read = client.messages(after)
        people = {player for each in read for player in (each.sender, each.recipient) if player}
        names = account.connection.names_of(people)
        client.mark_as_read()
        lines = [
            with_names(
                f"{each.sender}{'' if each.is_proved else ', by the word of the host,'} to {each.recipient or 'everyone'}: ",
                names,
            )
            + each.text.replace("\n", "\\n")
            for each in read
        ]
        answer(
            as_json,
            [message._asdict() | vars(message) for message in read],
            "\n".join(lines) or "Nobody has said anything.",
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
        answer(as_json, {"ok": True}, "The house bots are invited. If they cannot come, `show` says why.")

    @app.command()
    @with_access
    def title(
        access: Access,
        id: Id,
        text: Annotated[str, typer.Argument(help="The title.")],
        as_json: AsJson = False,
    ) -> None:
        """Give a room that you created a title."""
        access.client(game, id).set_title(text)
        answer(as_json, {"ok": True}, "Done.")

    if INVITATION in game.records:
        app.command()(invite_bots)
