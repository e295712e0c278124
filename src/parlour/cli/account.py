"""Keys, names and chips."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from parlour import DEFAULT_URL, connect
from parlour.cli.options import AsJson, Name, Url
from parlour.cli.output import answer, say
from parlour.core.errors import AlreadyToppedUp, BadInput
from parlour.core.wording import count

if TYPE_CHECKING:
    from parlour.sdk.account import Account

app = typer.Typer(help="Keys, names and chips.", no_args_is_help=True)


@app.command()
def show(url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
    """Show a player's name, address and chips."""
    _describe(connect(url, name=name), as_json)


@app.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the named keys on this machine."""
    from parlour.sdk import home

    keys = [{"name": name, "address": key.address} for name, key in home.all_keys().items()]
    lines = "\n".join(f"{key['address']}  {key['name']}" for key in keys)
    answer(as_json, keys, lines or "No keys yet. `--as NAME` makes one.")


@app.command()
def top_up(url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
    """Take the day's play chips."""
    account = connect(url, name=name)
    if not account.top_up():
        raise AlreadyToppedUp
    _describe(account, as_json)


@app.command()
def rename(new_name: str, url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
    """Change the name that others see. The key keeps its name on this machine."""
    account = connect(url, name=name)
    account.rename(new_name)
    _describe(account, as_json)


@app.command()
def link(url: Url = DEFAULT_URL, name: Name = None, as_json: AsJson = False) -> None:
    """Print the rejoin link, which opens this player in a browser. Whoever has it can play as them."""
    from parlour.sdk.api import Api

    rejoin = f"{Api(url).url}/#key={connect(url, name=name).key.secret.hex()}"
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
    if home.save_key(name, key).address != key.address:
        raise BadInput(f"Another key is already called {name} here, and was kept. Pick another name.")
    say(f"Saved. Play with --as {name}.")


def _describe(account: "Account", as_json: bool) -> None:
    name, chips = account.connection.names().get(account.player), account.chips()
    text = f"{name or 'This player'} has {count(chips, 'chip')}.\nAddress: {account.player}"
    answer(as_json, {"name": name, "address": account.player, "chips": chips}, text)
