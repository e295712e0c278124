"""Opening a player's account: with a key, or with the name of one that is kept on this machine."""

import logging
from contextlib import suppress
from pathlib import Path

from parlour.chain.keys import Key
from parlour.core.errors import BadInput, Refusal, Unsponsored
from parlour.core.names import check_name, folded
from parlour.core.records import ARCADE, FORGET
from parlour.sdk import home
from parlour.sdk.account import Account
from parlour.sdk.connection import Connection, open_connection

log = logging.getLogger("parlour")


def open_account(url: str, rpc: str | None, deployment: Path | None, key: Key, *, own_gas: bool) -> Account:
    connection = open_connection(url, rpc, deployment, home.SavedKey(key))
    connection.own_gas = own_gas
    return Account(connection, key)


def open_named_account(
    url: str, rpc: str | None, deployment: Path | None, name: str, *, own_gas: bool
) -> Account:
    """The account of a named key. On first use the key is made, named and given chips."""
    kept = home.find(name)
    if kept is None:
        check_name(name)
    visitor = kept or home.SavedKey(Key.generate())
    connection = open_connection(url, rpc, deployment, visitor)
    connection.own_gas = own_gas
    if kept is None and _is_taken(connection, name):
        raise Refusal(
            f"Somebody here is already called {name}. Pick another name or, if it is you, "
            "bring your key with `parlour account import`."
        )
    kept = kept or home.save(name, visitor)
    if kept.session and kept.session.deployment != connection.deployment.id:
        raise BadInput(f"{name} is a session key for another deployment.")
    if warning := home.warning_about(name, kept):
        log.warning("%s", warning)
    account = Account(connection, kept.key, kept.session)
    has_a_name = connection.api is not None and account.player in connection.api.named
    if not has_a_name and not kept.session:
        if connection.policy.sign_in == "name":
            with suppress(Unsponsored):  # The chips are asked for again when they are needed.
                account.top_up()
        if not _is_taken(connection, name) and not connection.records.find(ARCADE, FORGET, account.player):
            account.rename(name)
    return account


def _is_taken(connection: Connection, name: str) -> bool:
    return folded(name) in map(folded, connection.names_like(name).values())
