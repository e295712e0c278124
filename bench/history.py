"""Fills a data folder with play, as fast as the chain takes it: `python -m bench.history FOLDER ACTIONS`.

It prints what a block costs as the history grows. `bench.arcade` measures on top of such a folder.
"""

import sys
import time
from collections.abc import Iterable, Sequence
from itertools import cycle, product
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from parlour.chain import transactions
from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.core.moves import Opening, values
from parlour.core.types import Address, Json, keccak
from parlour.embedded.chain import EmbeddedChain
from parlour.embedded.folder import Folder
from parlour.games import catalogue, pots, tanks, tictactoe
from parlour.games.pots.rules.settings import resolve as resolve_a_table
from parlour.games.tanks.contracts import wire as tank_wire
from parlour.games.tanks.rules.settings import resolve
from parlour.games.tictactoe.contracts import wire as match_wire
from parlour.games.tictactoe.rules.settings import resolve as resolve_a_match

KEYS = [Key(keccak(b"bench %d" % n)) for n in range(200)]
SEATS = 16
MILESTONES = (0, 100_000, 250_000, 500_000, 1_000_000)
SQUADS = [KEYS[n : n + SEATS] for n in range(0, len(KEYS), SEATS)]
Order = tuple[Key, str, str, Json]


class Stage:
    def __init__(self, data: Path) -> None:
        self.folder = Folder(data)
        self.chain = EmbeddedChain(self.folder, catalogue().values())
        self.node, self.contracts = self.chain.node, self.chain.deployment.contracts
        self.nonces = {key.address: self.node.journal.nonce(key.address) for key in KEYS}
        if not self.actions:
            self.send((key, "Token", "top_up", {}) for key in KEYS)
            self.send(
                (key, "Token", "approve", {"spender": self.contracts["Pots"], "amount": 2**200})
                for key in KEYS
            )

    @property
    def actions(self) -> int:
        return sum(self.nonces.values())

    def encode(self, key: Key, contract: str, function: str, args: Json) -> tuple[Address, bytes]:
        return self.contracts[contract], artifact(contract).encode(function, {"player": key.address} | args)

    def sign(self, order: Order, gas: int = 150_000) -> transactions.Transaction:
        key, (to, data) = order[0], self.encode(*order)
        self.nonces[key.address] += 1
        return transactions.sign(
            key,
            chain_id=self.node.chain_id,
            nonce=self.nonces[key.address] - 1,
            gas=gas,
            to=to,
            data=data,
            fees=transactions.Fees(),
        )

    def send(self, orders: Iterable[Order], gas: int = 400_000) -> list[Json]:
        signed = [self.sign(order, gas) for order in orders]
        receipts = [waiting.result() for waiting in [self.node.sequencer.submit(each) for each in signed]]
        assert all(receipt["status"] == "0x1" for receipt in receipts)
        return receipts

    def create(self, contract: str, creators: Iterable[Key], settings: Json) -> list[int]:
        receipts = self.send((key, contract, "create", {"settings": settings}) for key in creators)
        return [int(receipt["logs"][0]["topics"][1], 16) for receipt in receipts]

    def start_battles(self, squads: Sequence[Sequence[Key]] = SQUADS, **changes: Any) -> list[int]:
        chosen: Json = {"seats": len(squads[0]), "range": 40, "points": 5000, "heart_every": 0} | changes
        settings = tank_wire.encode_settings(resolve(tanks.Settings(**chosen)))
        ids = self.create("Tanks", [squad[0] for squad in squads], settings)
        self.send(
            (key, "Tanks", "join", {"id": id, "proof": [], "key": (0, 0)})
            for id, squad in zip(ids, squads, strict=True)
            for key in squad
        )
        if len(squads[-1]) < len(squads[0]):
            self.send([(squads[-1][0], "Tanks", "begin", {"id": ids[-1]})])
        genesis, now = self.folder.genesis.time, self.node.now()
        self.node.clock.skip(2)
        self.send([(KEYS[0], "Token", "approve", {"spender": KEYS[0].address, "amount": 1})])
        rounds = range(max(1, now - genesis - 3), now - genesis + 3)
        self.send(
            (KEYS[0], "Beacon", "relay", {"round": n, "signature": self.chain.signature(n, wanted=True)})
            for n in rounds
        )
        self.send(
            ((KEYS[n], "Tanks", "start", {"id": id}) for n, id in enumerate(ids)),
            gas=100_000 * len(squads[0]) // 2 + 1_200_000,
        )
        return ids

    def gifts(self, ids: list[int], squads: Sequence[Sequence[Key]] = SQUADS) -> list[Order]:
        """One action for each player, which is legal in any order."""
        return [
            (key, "Tanks", "give", {"id": id, "target": squad[n - 1].address, "points": 1, "hearts": 0})
            for id, squad in zip(ids, squads, strict=True)
            for n, key in enumerate(squad)
        ]

    def play(self, actions: int) -> None:
        """Half in tank games of 16, and a quarter each at tables of 10 and in matches. Only the tables never end."""
        waves = cycle((self._battles, self._tables, self._battles, self._matches))
        while self.actions < actions:
            next(waves)()

    def seconds_for_a_block(self) -> float:
        """With one move in it."""
        times = []
        for _ in range(9):
            started = time.monotonic()
            self.send([(KEYS[0], "Token", "approve", {"spender": KEYS[0].address, "amount": 1})])
            times.append(time.monotonic() - started)
        return median(times)

    def close(self) -> None:
        self.chain.close()
        self.folder.close()

    def _battles(self) -> None:
        ids = self.start_battles(epoch=60, max_epochs=10)
        for _ in range(24):
            self.send(self.gifts(ids))
        self.node.clock.skip(600)

    def _tables(self) -> None:
        settings = pots.Settings(
            funds=0,
            duration=600,
            extend=0,
            bid_floor=10,
            bid_cap=10,
            treasury=KEYS[0].address,
            fair_play=False,
        )
        ids = self.create("Pots", KEYS[:20], values(resolve_a_table(Opening(KEYS[0].address, settings, 0))))
        for round in range(1, 11):
            moves: list[tuple[str, Any]] = [("allocate", lambda n: {"pot": n % 5 + 1, "amount": 10 + n % 7})]
            moves.append(("reallocate", lambda n: {"source": n % 5 + 1, "target": (n + 1) % 5 + 1}))
            for verb, args in moves:
                self.send(
                    (key, "Pots", verb, {"id": ids[n // 10], "round": round} | args(n))
                    for n, key in enumerate(KEYS)
                )
            self.node.clock.skip(600)
            self.send((KEYS[n], "Pots", "settle", {"id": id}) for n, id in enumerate(ids))

    def _matches(self) -> None:
        house = self.contracts["Token"]
        settings = tictactoe.Settings(
            (house,), lines=(3, 9, 15), bid_time=5, move_time=10**7, treasury=house, fair_play=False
        )
        ids = self.create(
            "TicTacToe", KEYS[::2], match_wire.encode_settings(resolve_a_match(Opening(house, settings, 0)))
        )

        def everywhere(turn: int, verb: str, args: Json) -> None:
            self.send(
                (KEYS[2 * n + turn % 2], "TicTacToe", verb, {"id": id} | args) for n, id in enumerate(ids)
            )

        for turn in range(2):
            everywhere(turn, "join", {})
        for turn, cell in enumerate([(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]):
            everywhere(turn, "play", {"cell": cell})
        self.node.clock.skip(5)
        everywhere(0, "advance", {})
        rim = [cell for cell in product(range(9), range(9)) if not (min(cell) >= 3 and max(cell) <= 5)]
        for turn, cell in enumerate(rim[:52]):
            everywhere(turn, "play", {"cell": cell})
        everywhere(0, "resign", {})


def main() -> None:
    stage, actions = Stage(Path(sys.argv[1])), int(sys.argv[2])
    print(f"{'actions':>10}{'a block':>12}{'anvil':>10}{'journal':>10}")
    for milestone in (each for each in MILESTONES if stage.actions - 10_000 < each <= actions):
        stage.play(milestone)
        block, memory = (
            stage.seconds_for_a_block(),
            psutil.Process(stage.node.anvil.process.pid).memory_info().rss,
        )
        size = stage.folder.journal.stat().st_size
        print(
            f"{stage.actions:>10,}{block * 1000:>9.0f} ms{memory / 2**20:>7.0f} MB{size / 2**20:>7.0f} MB",
            flush=True,
        )
    stage.play(actions)
    stage.close()


if __name__ == "__main__":
    main()
