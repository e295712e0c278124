"""Parlour's own signing and decoding, beside eth-account's and eth-abi's."""

import subprocess
import sys
import time
from collections.abc import Callable
from timeit import repeat

import eth_abi.abi
from eth_account import Account

from parlour.chain import abi, transactions
from parlour.chain.keys import Key
from parlour.core.types import checksum

KEY = Key(b"k" * 32)
TYPES = ["address", "uint256", "uint256"]
DATA = eth_abi.abi.encode(TYPES, [KEY.address, 5, 100])


def microseconds(work: Callable[[], object]) -> float:
    return min(repeat(work, number=200, repeat=5)) / 200 * 1e6


def milliseconds_to_import(module: str) -> float:
    started = time.monotonic()
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True)
    return (time.monotonic() - started) * 1000


def sign() -> transactions.Transaction:
    return transactions.sign(
        KEY, chain_id=1, nonce=0, gas=100_000, to=KEY.address, data=DATA, fees=transactions.Fees()
    )


def sign_by_eth_account() -> object:
    fees = {"maxFeePerGas": 0, "maxPriorityFeePerGas": 0}
    fields = {"chainId": 1, "nonce": 0, "gas": 100_000, "to": KEY.address, "data": DATA}
    return Account.sign_transaction(fields | fees, KEY.secret)


def decode_by_eth_abi() -> object:
    player, *numbers = eth_abi.abi.decode(TYPES, DATA)
    return checksum(player), *numbers


def main() -> None:
    raw, data, parameters = sign().raw, "0x" + DATA.hex(), [{"type": each} for each in TYPES]
    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "sign a move": (sign, sign_by_eth_account),
        "read a move and its sender": (
            lambda: transactions.decode(raw),
            lambda: Account.recover_transaction(raw),
        ),
        "decode a log": (lambda: abi._decode_quickly(parameters, data), decode_by_eth_abi),
    }
    print(f"{'':<30}{'ours':>10}{'library':>10}")
    for name, (ours, theirs) in pairs.items():
        print(f"{name:<30}{microseconds(ours):>10,.1f}{microseconds(theirs):>10,.1f} microseconds")
    imports = [
        min(map(milliseconds_to_import, [name] * 3)) for name in (transactions.__name__, "eth_account")
    ]
    print(f"{'start Python and import':<30}{imports[0]:>10,.0f}{imports[1]:>10,.0f} milliseconds")


if __name__ == "__main__":
    main()
