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
from parlour.sdk.connection import open_connection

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
    names = connection.names_like(name)
    is_taken = folded(name) in map(folded, names.values())
    if kept is None and is_taken:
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
    if account.player not in names and not kept.session and not connection.names_of([account.player]):
        if connection.policy.sign_in == "name":
            with suppress(Unsponsored):  # The chips are asked for again when they are needed.
                account.top_up()
        if not is_taken and not connection.records.find(ARCADE, FORGET, account.player):
            account.rename(name)
    return account
