"""Parlour: three multiplayer games of trust whose referee is a contract.

docs/python.md lists the public names. Any other may change between releases.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.core.errors import BadInput, MoveInDoubt, ParlourError, Refusal, Unavailable

if TYPE_CHECKING:
    from parlour.sdk.account import Account

__all__ = ["BadInput", "MoveInDoubt", "ParlourError", "Refusal", "Unavailable", "connect"]

DEFAULT_URL = "http://127.0.0.1:8000"


def connect(
    url: str | None = None,
    *,
    name: str | None = None,
    key: str | None = None,
    rpc: str | None = None,
    deployment: str | Path | None = None,
    own_gas: bool = False,
) -> "Account":
    """Opens a player's account at an arcade.

    `name` is a key under `PARLOUR_HOME`, made on first use. Without it, `key` or else `PARLOUR_KEY`
    is a private key. `url` defaults to `PARLOUR_URL`, then to this machine's arcade. With `rpc`
    and a `deployment` file, it needs no arcade at all. With `own_gas`, a move that the
    arcade's sponsor does not send is paid for by the key itself.
    """
    from parlour.chain.keys import Key
    from parlour.sdk.accounts import open_account, open_named_account

    url = url or os.environ.get("PARLOUR_URL") or DEFAULT_URL
    file = Path(deployment) if deployment else None
    if name is not None:
        return open_named_account(url, rpc, file, name, own_gas=own_gas)
    if key := key or os.environ.get("PARLOUR_KEY"):
        return open_account(url, rpc, file, Key.parse(key), own_gas=own_gas)
    raise BadInput("Say who plays: give a name (--as NAME), or put a private key in PARLOUR_KEY.")
