"""Playing Prudent Pot from Python."""

from collections.abc import Collection
from contextlib import suppress

from parlour.core.errors import NothingToClaim
from parlour.core.moves import Action, Call
from parlour.core.types import Address, Chips, Json
from parlour.games.pots.actions import Allocate, Claim, Collect, Fund, Reallocate, Settle
from parlour.games.pots.game import GAME
from parlour.games.pots.refusals import RoundNotOver
from parlour.games.pots.rules import POTS, Pot, Table
from parlour.sdk.client import Client

ROUNDS_PER_CLAIM = 64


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

    def submit(self, room: Table, action: Action) -> None:
        if not isinstance(action, Claim):
            return self.submit_plain(room, action)
        owing = room.rounds_owing(self.player)
        rounds = [round for round in owing if action.rounds is None or round in action.rounds]
        for batch in _batches(rounds) or [()]:
            self.submit_plain(room, Claim(batch))
        return None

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
        owed = 0
        for batch in _batches(list(range(1, round))):
            with suppress(NothingToClaim):
                owed += self._read("claim", player=player, rounds=batch)
        return owed

    def _lead_up(self, room: Table, action: Action) -> Table:
        if isinstance(action, Allocate | Claim) and self.connection.now() >= room.end:
            if isinstance(action, Claim) and not room.seats:
                return room
            with suppress(RoundNotOver):  # Somebody else was quicker.
                self.submit(room, Settle())
            return self.room()
        return room

    def _call(self, room: Table, action: Action) -> Call:
        match action:
            case Reallocate(source, target):
                return self._named_call(action, round=room.round, source=source, target=target)
            case Claim(None):
                return self._named_call(action, rounds=room.rounds_owing(self.player)[:ROUNDS_PER_CLAIM])
        return self._named_call(action, round=room.round)


def _batches(rounds: list[int]) -> list[tuple[int, ...]]:
    return [tuple(rounds[n : n + ROUNDS_PER_CLAIM]) for n in range(0, len(rounds), ROUNDS_PER_CLAIM)]
