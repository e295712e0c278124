"""Playing Prudent Pot from Python."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from parlour.games.pots.contracts.wire import batches
from parlour.games.pots.game import GAME
from parlour.games.pots.rules.actions import Allocate, Claim, Collect, Fund, Reallocate, Settle
from parlour.games.pots.rules.table import POTS, Pot, Table
from parlour.kit import Action, Address, Call, Chips, Client, Json, NothingToClaim, Refusal


class Pots(Client[Table]):
    """One player at one table."""

    game = GAME

    def allocate(self, pot: Pot, amount: Chips) -> None:
        self.act(Allocate(pot, amount))

    def reallocate(self, from_: Pot, to: Pot) -> None:
        self.act(Reallocate(from_, to))

    def fund(self, amount: Chips) -> None:
        self.act(Fund(amount))

    def settle(self) -> None:
        self.act(Settle())

    def claim(self) -> None:
        self.act(Claim())

    def collect(self) -> None:
        self.act(Collect())

    def report(self, people: Collection[Address]) -> Json:
        standing: Json = self._read("standing")
        return standing | {
            "pots": list(standing["pots"]),
            "max_bid": 2 * standing["min_bid"],
            "ends_in": max(0, standing["end"] - self.connection.now()),
            "winning": [pot for pot in POTS if standing["winning"] >> (pot - 1) & 1],
            "owed": {player: self._owed(player, standing["round"]) for player in people},
        }

    def _owed(self, player: Address, round: int) -> Chips:
        change = self._owed_for(player, [])  # Each claim would pay what is left of the deposits.
        rounds = batches(list(range(1, round + 1)))
        return change + sum(self._owed_for(player, batch) - change for batch in rounds)

    def _owed_for(self, player: Address, rounds: Sequence[int]) -> Chips:
        with suppress(NothingToClaim):
            return int(self._read("claim", player=player, rounds=rounds))
        return 0

    def _calls_to_claim(self, action: Action) -> Sequence[Call]:
        if self._read("standing")["end"] <= self.connection.now():
            with suppress(Refusal):  # Somebody else was quicker.
                self._send(Call("Pots", "settle", {"id": self.id}))
        rounds = list(range(1, self._read("standing")["round"] + 1))
        change = self._owed_for(self.player, [])
        owing = [batch for batch in batches(rounds) if self._owed_for(self.player, batch) > change]
        if change and not owing:
            owing = [[]]
        if not owing:
            raise NothingToClaim
        return [
            Call("Pots", "claim", {"id": self.id, "player": self.player, "rounds": batch}) for batch in owing
        ]
