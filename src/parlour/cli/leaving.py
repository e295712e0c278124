"""For a player who goes away: lending a seat, taking their data, and being forgotten."""

import json
from typing import Annotated

import typer

from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson, GameName, Id
from parlour.cli.output import answer, say
from parlour.core.errors import BadInput
from parlour.core.records import ARCADE, FORGET
from parlour.core.typed import read_time
from parlour.core.wording import span
from parlour.games import game_called

WHAT_STAYS = "Your address, moves and chips stay on the chain, where nobody can delete them."


@with_access
def lend(
    access: Access,
    game: GameName,
    id: Id,
    lasts: Annotated[str, typer.Option(metavar="TIME", help="Such as 8h or 3d.")] = "1d",
    as_json: AsJson = False,
) -> None:
    """Print a link with which a friend plays your seat in one room. It cannot spend your chips."""
    from parlour.sdk import loans

    seconds = read_time(lasts)
    if seconds < 1:
        raise BadInput("A loan lasts at least a second.")
    if access.api is None:
        raise BadInput("A seat is lent by a link to an arcade. Give its address with --url.")
    account = access.account
    key, session = loans.lend(account, game_called(game), id, seconds)
    link = f"{access.api.link(f'{game}/{id}')}#{loans.fragment_for(key, session)}"
    answer(as_json, {"link": link}, f"For {span(seconds)}, whoever has this link plays your seat:\n{link}")


@with_access
def take_back(access: Access, game: GameName, id: Id) -> None:
    """End the loan of your seat in a room."""
    from parlour.sdk import loans

    if not loans.take_back(access.account, game_called(game), id):
        raise BadInput("You have not lent your seat there.")
    say("The seat is yours again, and the link no longer works.")


@with_access
def download(access: Access) -> None:
    """Print, as JSON, all that the arcade holds of you."""
    if access.api is None:
        raise BadInput("Only an arcade holds anything of you. Give its address with --url.")
    account = access.account
    access.api.introduce(account.signer)
    say(json.dumps(access.api.get(f"players/{account.player}/data", as_player=account.player), indent=2))


@with_access
def forget(
    access: Access, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Have the arcade delete your name, messages, titles, passphrase and subscriptions."""
    account = access.account
    if not yes:
        typer.confirm(f"This cannot be undone. {WHAT_STAYS} Delete the rest?", abort=True)
    account.publish(ARCADE, FORGET, "")
    say(f"Your name, messages, titles, passphrase and subscriptions are deleted. {WHAT_STAYS}")
