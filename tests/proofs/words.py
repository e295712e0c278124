"""Writes the proof that each packed struct reads back as it was saved, whatever its fields hold."""

import re
from typing import NamedTuple

from tests.support.vyper import ROOT

SAVE_AND_LOAD = "store.save_{0}(id, it)", "store.{0}(id)"
# The structs that are not saved by `save_name(id, it)` and read by `name(id)`.
OTHERWISE = {
    "parlour.Bid": ("store.save_bid(id, player, it)", "store.bid(id, player)"),
    "parlour.Envelope": ("store.save_envelope(id, player, it)", "store.envelope(id, player)"),
    "pots.Seat": ("store.save_seat(id, player, n, it)", "store.seat(id, player, n)"),
    "pots.Result": (
        "claims.assume(it.unclaimed != 0)\n    store.save_result(id, n, it)",
        "store.result(id, n)",
    ),
    "pots.Claimed": ("store.save_claimed(id, n, 4, it)", "store.claimed(id, n, 4)"),
    "tanks.Jury": ("store.games[id] = n\n    store.save_jury(id, it)", "store.jury(id)"),
    "tanks.Tank": ("store.save_tank(id, player, it)", "store.tank(id, player)"),
    "tanks.Treaty": ("store.save(id, n, it)", "store.load(id, n)"),
    "tictactoe.Match": ("store.save(id, it)", "store.load(id)"),
    "tictactoe.Record": ("claims.claim(store.packed(it) < 2**64)", "store.record(store.packed(it))"),
    "tictactoe.Seat": ("store.save_seat(id, player, it)", "store.seat(id, player)"),
}
NOT_STORED = {"tanks.Field"}
STORES = sorted((ROOT / "src").rglob("*store.vy"))


class Part(NamedTuple):
    """A field, or one item of a field that is an array."""

    path: str
    type: str
    bits: int


def structs(source):
    for name, body in re.findall(r"^struct (\w+):\n((?:    .*\n)+)", source, re.M):
        parts = []
        for field, kind, length, bits in re.findall(
            r"^    (\w+): ([\w.]+)(?:\[(\d)\])?(?:  # (\d+))?", body, re.M
        ):
            paths = [f"{field}[{n}]" for n in range(int(length))] if length else [field]
            parts += [Part(path, kind, int(bits or 0)) for path in paths]
        yield name, parts


def round_trips(store):
    """The source of a contract with a check for each struct of that module."""
    module = ".".join(store.relative_to(ROOT / "src").with_suffix("").parts)
    lines = [f"import {module} as store", "from tests.proofs import claims", "initializes: store"]
    for name, parts in structs(store.read_text()):
        key = f"{store.parents[1].name}.{name}"
        if key not in NOT_STORED:
            save, load = OTHERWISE.get(key) or (each.format(name.lower()) for each in SAVE_AND_LOAD)
            lines += [
                "@external",
                f"def check_{name}(id: uint256, player: address, n: uint256, it: store.{name}):",
                f"    {save}",
                f"    back: store.{name} = {load}",
                *(f"    claims.claim(back.{part.path} == it.{part.path})" for part in parts),
                *(
                    f"    claims.claim(it.{part.path} < 2**{part.bits})"
                    for part in parts
                    if part.type == "uint256"
                ),
            ]
    return "\n".join(lines) + "\n"
