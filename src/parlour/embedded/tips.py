"""Coin for a tool that insists on a tip, as cast does with 1 wei. Gas is free here, and nobody holds any coin.

The coin comes in a transaction of its own, so the journal holds it and a replay makes the same state.
"""

from collections.abc import Iterable

from parlour.chain import transactions
from parlour.chain.keys import Key
from parlour.chain.transactions import Transaction
from parlour.core.types import keccak

FAUCET = Key(keccak(b"Parlour tips"))
"""Anyone can work it out, so the gateway takes nothing from it."""
MARK = b"Parlour tip money"
MOST = 10**18


def needed_by(transaction: Transaction) -> int:
    """The coin that a transaction's tip takes. It is 0 for one that also sends coin, or offers more than a tool would."""
    fields = transactions.as_json(transaction.raw)
    coin = transaction.gas * int(fields.get("maxFeePerGas") or fields["gasPrice"], 16)
    return coin if coin <= MOST and fields["value"] == "0x0" else 0


def draw_on_the_faucet(raws: Iterable[bytes]) -> bool:
    return any(MARK in raw and transactions.decode(raw).sender == FAUCET.address for raw in raws)
