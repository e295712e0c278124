"""The options that say where a game is and who plays it: at an arcade, or straight on a chain."""

import inspect
import math
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, wraps
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parlour import DEFAULT_URL, connect
from parlour.core.errors import BadInput
from parlour.core.game.game import Game
from parlour.core.types import Json

if TYPE_CHECKING:
    from parlour.chain.keys import Key
    from parlour.sdk.account import Account
    from parlour.sdk.api import Api
    from parlour.sdk.client import Client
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
SECONDS_FOR_A_MOVE = 0.5
"""A command asks for the time several times as it plans a move, and one reading serves for them all."""


@dataclass
class Access:
    url: Annotated[str, typer.Option(envvar="PARLOUR_URL", help="The arcade's address.")] = DEFAULT_URL
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="A named key, made on first use. Else PARLOUR_KEY."),
    ] = None
    rpc: Rpc = None
    deployment: DeploymentFile = None
    keystore: Keystore = None
    own_gas: Annotated[
        bool,
        typer.Option(
            "--own-gas", envvar="PARLOUR_OWN_GAS", help="Pay for a move that the sponsor does not send."
        ),
    ] = False

    @cached_property
    def api(self) -> "Api | None":
        """The arcade, as the player if one is named. `None` for a game that is played straight on a chain."""
        from parlour.sdk.api import Api

        if self.rpc or self.deployment:
            return None
        if "account" in vars(self) or self._is_a_known_player():
            return self.account.connection.api
        return Api(self.url)

    def _is_a_known_player(self) -> bool:
        if self.name is None:
            return bool(self.keystore or os.environ.get("PARLOUR_KEY"))
        from parlour.sdk import home

        return home.find(self.name) is not None

    @cached_property
    def account(self) -> "Account":
        key = unlock(self.keystore) if self.keystore else None
        account = connect(
            self.url,
            name=self.name,
            key=key.secret.hex() if key else None,
            rpc=self.rpc,
            deployment=self.deployment,
            own_gas=self.own_gas,
        )
        if account.connection.api:
            account.connection.api.clock_keeps_for = SECONDS_FOR_A_MOVE
        return account

    @cached_property
    def connection(self) -> "Connection":
        from parlour.sdk.connection import open_connection

        if "account" in vars(self) or self._is_a_known_player():
            return self.account.connection
        return open_connection(self.url, self.rpc, self.deployment)

    def client(self, game: Game[Any], id: int) -> "Client[Any]":
        from parlour.sdk.client import client_class

        return client_class(game)(self.account, id)

    def view(self, game: Game[Any], id: int, block: int = 0) -> Json:
        if self.api:
            return dict(self.api.get(f"{game.name}/{id}", block=block))
        connection = self.connection
        room, edition = (
            connection.rooms.room(game, id, block),
            connection.deployment.edition_of_room(game.name, id),
        )
        about = {"edition": edition.number, "contracts": edition.contracts, "names": connection.names()}
        return game.document(room, connection.now()) | about

    def listing(self, game: Game[Any]) -> Json:
        if self.api:
            return dict(self.api.get(game.name))
        rooms = [self.connection.rooms.room(game, id) for id in islice(self._ids_newest_first(game), LISTED)]
        rows = [game.row(room, self.connection.now()) for room in rooms]
        return {"rooms": rows, "names": self.connection.names()}

    def every_id(self, game: Game[Any]) -> list[int]:
        """The ids of all of a game's rooms, the oldest first."""
        return sorted(self._ids_newest_first(game))

    def _ids_newest_first(self, game: Game[Any]) -> Iterator[int]:
        from parlour.chain.editions import next_id

        end = math.inf
        self.connection.deployment.newest_edition(game.name)  # Raises for a game that is not deployed.
        for edition in reversed(self.connection.deployment.editions_of(game.name)):
            last_id = min(next_id(self.connection.rpc, game, edition), end) - 1
            yield from range(int(last_id), edition.first_id - 1, -1)
            end = edition.first_id


def with_access(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of `Access`, and passes them to it as `access`."""
    shared = inspect.signature(Access).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "access"]
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]

    @wraps(command)
    def wrapped(**given: Any) -> None:
        command(access=Access(**{name: given.pop(name) for name in shared}), **given)

    wrapped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapped


def unlock(keystore: Path | None) -> "Key | None":
    """The key in a keystore, or else in `PARLOUR_KEY`. No argument takes one, since other users can see those."""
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
