"""The options that say where a game is and who plays it: at an arcade, or straight on a chain."""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parlour import DEFAULT_URL, connect
from parlour.core.errors import BadInput
from parlour.core.game import Game
from parlour.core.moves import Call
from parlour.core.types import Json

if TYPE_CHECKING:
    from parlour.chain.keys import Key
    from parlour.sdk.account import Account
    from parlour.sdk.api import Api
    from parlour.sdk.connection import Connection

Rpc = Annotated[
    str | None, typer.Option(envvar="PARLOUR_RPC", metavar="URL", help="A public chain's RPC address.")
]
DeploymentFile = Annotated[
    Path | None,
    typer.Option(envvar="PARLOUR_DEPLOYMENT", metavar="FILE", help="What `parlour deploy` wrote."),
]
Keystore = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="An encrypted key. Its password is asked for, or is in PARLOUR_PASSWORD."
    ),
]
LISTED = 20


@dataclass
class Reach:
    url: Annotated[str, typer.Option(envvar="PARLOUR_URL", help="The arcade's address.")] = DEFAULT_URL
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="A named key, made on first use. Else PARLOUR_KEY."),
    ] = None
    rpc: Rpc = None
    deployment: DeploymentFile = None
    keystore: Keystore = None

    @cached_property
    def api(self) -> "Api | None":
        from parlour.sdk.api import Api

        return None if self.rpc or self.deployment else Api(self.url)

    @cached_property
    def account(self) -> "Account":
        key = unlock(self.keystore) if self.keystore else None
        return connect(
            self.url,
            name=self.name,
            key=key.secret.hex() if key else None,
            rpc=self.rpc,
            deployment=self.deployment,
        )

    @cached_property
    def connection(self) -> "Connection":
        from parlour.sdk.connection import open_connection

        return (
            self.account.connection
            if "account" in vars(self)
            else open_connection(self.url, self.rpc, self.deployment)
        )

    def view(self, game: Game[Any], id: int, block: int = 0) -> Json:
        if self.api:
            return dict(self.api.get(f"{game.name}/{id}", block=block))
        room = self.connection.rooms.room(game, id, block)
        return game.document(room, self.connection.now()) | {"names": self.connection.names()}

    def listing(self, game: Game[Any]) -> Json:
        if self.api:
            return dict(self.api.get(game.name))
        ids = range(self.connection.read(Call(game.contracts[0], "next_id")) - 1, 0, -1)[:LISTED]
        rows = [game.row(self.connection.rooms.room(game, id), self.connection.now()) for id in ids]
        return {"rooms": rows, "names": self.connection.names()}


def reaching(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of `Reach`, and passes them to it as `reach`."""
    shared = inspect.signature(Reach).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "reach"]
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]

    @wraps(command)
    def reached(**given: Any) -> None:
        command(reach=Reach(**{name: given.pop(name) for name in shared}), **given)

    reached.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    reached.__annotations__ = {each.name: each.annotation for each in parameters}
    return reached


def unlock(keystore: Path | None) -> "Key | None":
    """From a keystore or else `PARLOUR_KEY`. Never from an argument, which other users can see."""
    from parlour.chain.keys import Key
    from parlour.typed_files import read_text

    if keystore is None:
        return Key.parse(text) if (text := os.environ.get("PARLOUR_KEY")) else None
    import json

    from eth_keyfile.keyfile import decode_keyfile_json

    content, password = read_text(str(keystore)), os.environ.get("PARLOUR_PASSWORD")
    if password is None and not sys.stdin.isatty():
        raise BadInput("Put the keystore's password in PARLOUR_PASSWORD, or run this in a terminal.")
    password = typer.prompt("Password", hide_input=True, err=True) if password is None else password
    try:
        return Key(decode_keyfile_json(json.loads(content), password.encode()))
    except Exception:
        raise BadInput(f"Cannot open {keystore}: the password is wrong, or it is not a keystore.") from None
