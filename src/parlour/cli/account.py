"""Keys, names and chips."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli import inbox, leaving
from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson, GameName, chips_option
from parlour.cli.output import answer, complain, say
from parlour.core.errors import AlreadyToppedUp, BadInput
from parlour.core.fields import parse_address
from parlour.core.typed import read_time
from parlour.core.types import ADDRESS, Address
from parlour.core.wording import count, span
from parlour.games import game_called

if TYPE_CHECKING:
    from parlour.sdk.account import Account

app = typer.Typer(help="Keys, names and chips.", no_args_is_help=True)
app.command()(inbox.inbox)
app.command()(inbox.claim)
app.command()(leaving.lend)
app.command()(leaving.take_back)
app.command()(leaving.download)
app.command()(leaving.forget)


@app.command()
@with_access
def show(access: Access, as_json: AsJson = False) -> None:
    """Show a player's name, address and chips."""
    _warn_of_old_sessions(access.account.key.address)
    _describe(access.account, as_json)


@app.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the named keys on this machine."""
    from parlour.sdk import home

    keys = [{"name": name, "address": kept.key.address} for name, kept in home.all_keys().items()]
    _warn_of_old_sessions()
    lines = "\n".join(f"{key['address']}  {key['name']}" for key in keys)
    answer(as_json, keys, lines or "No keys yet. `--as NAME` makes one.")


@app.command()
@with_access
def top_up(access: Access, as_json: AsJson = False) -> None:
    """Take the day's play chips."""
    account = access.account
    if not account.top_up():
        raise AlreadyToppedUp
    _describe(account, as_json)


@app.command()
@with_access
def rename(
    access: Access,
    new_name: Annotated[str, typer.Argument(help="1 to 32 characters.")],
    as_json: AsJson = False,
) -> None:
    """Change the name that others see. The key keeps its name on this machine."""
    account = access.account
    account.rename(new_name)
    _describe(account, as_json)


@app.command()
@with_access
def link(access: Access, as_json: AsJson = False) -> None:
    """Print the rejoin link, which opens this player in a browser. Whoever has it can play as them."""
    if access.account.signer.is_a_session:
        raise BadInput("A session key has no rejoin link.")
    if not access.api or access.account.connection.policy.sign_in != "name":
        raise BadInput("This arcade has no rejoin links, since its players connect a wallet.")
    rejoin = f"{access.api.link('')}#key={access.account.key.secret.hex()}"
    answer(as_json, {"link": rejoin}, rejoin)


@app.command("import")
def import_key(name: Annotated[str, typer.Argument(help="What to call the key here.")]) -> None:
    """Keep a key from a browser. Reads its rejoin link, or a bare key, from standard input."""
    from parlour.chain.keys import Key
    from parlour.sdk import home

    typed = (
        typer.prompt("Rejoin link or key", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline()
    )
    key = Key.parse(typed.rpartition("#key=")[2])
    if home.save(name, home.SavedKey(key)).key.address != key.address:
        raise BadInput(f"Another key is already called {name} here, and was kept. Pick another name.")
    say(f"Saved. Play with --as {name}.")


@app.command()
@with_access
def session(
    access: Access,
    game: GameName,
    key_name: Annotated[str, typer.Argument(metavar="NAME", help="What to call the session key here.")],
    allowance: Annotated[int, chips_option("Chips that it may pay in.")],
    hours: Annotated[int, typer.Option(min=1, max=10**6, help="How long it lasts.")] = 24,
    lasts: Annotated[str | None, typer.Option(metavar="TIME", help="The same, such as 30m or 7d.")] = None,
    gas: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1000,
            help="Gas money, in the chain's coin.",
            show_default="10 million gas at the present price",
        ),
    ] = None,
    room: Annotated[int | None, typer.Option(min=1, metavar="ID", help="The room that it plays.")] = None,
    all_rooms: Annotated[
        bool,
        typer.Option(
            "--all-rooms", help="Let it play every room of the game, but with none of your secrets."
        ),
    ] = False,
) -> None:
    """Make a key that plays one room for you. What it wins is paid to you."""
    from parlour.chain.keys import Key
    from parlour.sdk import home, sessions

    seconds = 3600 * hours if lasts is None else read_time(lasts)
    if seconds < 1:
        raise BadInput("A session lasts at least a second.")
    if room is None and not all_rooms:
        raise BadInput("Say which room the key may play, with --room ID. --all-rooms lets it play any.")
    owner, deployment, played = access.account, access.account.connection.deployment, game_called(game)
    earlier = home.find(key_name)
    key = earlier.key if earlier else Key.generate()
    session = sessions.session_for(owner, played, key.address, room)
    if earlier:
        if not earlier.session or earlier.session[:2] != (owner.player, deployment.id):
            raise BadInput(f"Another key is already called {key_name} here, and was kept. Pick another name.")
        session = session._replace(secrets={**earlier.session.secrets, **session.secrets})
    if home.save(key_name, home.SavedKey(key, session)).key.address != key.address:
        raise BadInput(f"Another key has just been called {key_name} here. Pick another name.")
    if gas is None or deployment.policy.gas_is_free:
        gas_money = owner.suggested_gas_money()
    else:
        gas_money = int(gas * 10**18)
    owner.authorize(
        played,
        key.address,
        seconds=seconds,
        allowance=allowance,
        gas_money=gas_money,
        room=room,
        all_rooms=all_rooms,
    )
    scope = played.name if all_rooms else f"{played.name}/{room}"
    sessions.let_it_talk(owner, key.address, scope, owner.connection.now() + seconds)
    where = f"any {played.noun}" if all_rooms else f"{played.noun} {room}"
    say(f"Play {where} with --as {key_name}, for {span(seconds)} and {count(allowance, 'chip')}.")


@app.command()
@with_access
def revoke(
    access: Access,
    game: GameName,
    key: Annotated[str, typer.Argument(help="The session key's name or address.")],
) -> None:
    """End a session and, if its key is on this machine, take back its gas money."""
    from parlour.sdk import home, sessions
    from parlour.sdk.account import Account

    owner, kept = access.account, None if ADDRESS.fullmatch(key) else home.find(key)
    address = kept.key.address if kept else parse_address(key)
    owner.revoke(game_called(game), address)
    sessions.silence(owner, game_called(game), address)
    if kept and kept.session and kept.session.player == owner.player:
        Account(owner.connection, kept.key, kept.session).return_gas_money()
    say("The session is over.")
    _warn_of_old_sessions(owner.player)


def _warn_of_old_sessions(player: Address | None = None) -> None:
    """Tells of that player's session keys on this machine, or of anybody's, that hold too much."""
    from parlour.sdk import home

    for name, kept in home.all_keys().items():
        if (
            kept.session
            and player in (None, kept.session.player)
            and (warning := home.warning_about(name, kept))
        ):
            complain(warning)


def _describe(account: "Account", as_json: bool) -> None:
    name, chips = account.connection.names_of([account.player]).get(account.player), account.chips()
    text = f"{name or 'This player'} has {count(chips, 'chip')}.\nAddress: {account.player}"
    if not account.connection.deployment.policy.gas_is_free:
        text += f"\nGas money: {account.gas_money() / 1e18:.6f}, at {account.key.address}"
    answer(as_json, {"name": name, "address": account.player, "chips": chips}, text)
