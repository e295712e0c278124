"""One room on the contracts and on the rules, which must agree at every step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Self

from parlour.core.errors import Refusal
from parlour.core.game.game import Game
from parlour.core.moves import Action
from parlour.core.room import R
from parlour.core.types import NOBODY, Address, Chips, Json, Seconds
from parlour.scenarios.file import HOST, Act, People
from parlour.scenarios.runner import differences
from parlour.scenarios.sandbox import Sandbox
from parlour.scenarios.stages import ContractStage, ModelStage


class Twins(Generic[R]):
    """A room played on both the rules and the contracts, for a game's tests. Where they differ, it raises `AssertionError`."""

    def __init__(self, game: Game[R], settings: Any, people: People, sandbox: Sandbox) -> None:
        self.game, self.sandbox, self.people = game, sandbox, people
        self.contracts = ContractStage(game, settings, people, sandbox)
        edition = sandbox.connection.deployment.newest_edition(game.name).number
        self.model = ModelStage(game, settings, people, self.contracts.host.id, sandbox.node.now(), edition)

    @classmethod
    @contextmanager
    def on_a_new_chain(cls, game: Game[R], settings: Any, *names: str) -> Iterator[Self]:
        """A room that `host` has just created, and a player of each name with plenty of chips."""
        people = People()
        for name in (HOST, *names):
            people.address(name)
        with Sandbox([game]) as sandbox:
            yield cls(game, settings, people, sandbox)

    @property
    def players(self) -> list[Address]:
        """The players in the order of their names, the host first."""
        return list(self.people.keys)

    @property
    def room(self) -> R:
        """The room as the rules hold it."""
        room: R = self.model.room
        return room

    @property
    def now(self) -> Seconds:
        """The time on both sides."""
        return self.sandbox.node.now()

    def wait(self, seconds: Seconds) -> None:
        """Moves both clocks on."""
        self.sandbox.wait(seconds)

    def act(self, player: Address, action: Action, draw: int | None = None) -> type[Refusal] | None:
        """Plays an action on both sides. Returns the kind of refusal, which must be the same, or `None`."""
        self.model.now = self.now
        before, chips = self.room.copy(), self.sandbox.connection.chips(player)
        by_rules = _refusal_of(lambda: self.model.act(Act(player, action, False, draw)))
        by_contract = _refusal_of(lambda: self.contracts.act(Act(player, action, bool(by_rules), draw)))
        assert by_contract == by_rules, f"{action}: the contract gave {by_contract}, and the rules {by_rules}"
        assert not by_rules or self.room == before, f"{action}: the rules refused it, and changed the room"
        expected = self.room.ledger.net.get(player, 0) - before.ledger.net.get(player, 0)
        gained = self.sandbox.connection.chips(player) - chips
        assert gained == expected, (
            f"{action}: the player gained {gained} chips, and the ledger says {expected}"
        )
        return by_rules

    def must(self, player: Address, action: Action, draw: int | None = None) -> int:
        """Plays an action that both sides must accept, and returns its gas."""
        refusal = self.act(player, action, draw)
        assert refusal is None, f"{action} was refused with {refusal}"
        receipt = self.contracts.clients[player].receipt
        assert receipt
        return receipt.gas

    def play_what_is_due(self) -> None:
        """Sends all that an arcade's keeper would, until nothing is due."""
        while due := next((each for each in self.game.due(self.room, self.now) if not each.can_wait), None):
            self.must(due.player or self.players[0], due.action)

    def agree(self) -> Json:
        """Compares what the contracts report, what their events tell and what the rules hold. Returns the first."""
        self.model.now = self.now
        reported = self.contracts.host.report(self.people.keys)
        differing = list(differences(reported, self.model.report()))
        assert not differing, f"the rules differ from the contracts: {differing}"
        folded = self.game.view(self.sandbox.connection.rooms.room(self.game, self.room.id), self.now)
        public = self.game.view(self.game.rules.seen_by(self.room, NOBODY), self.now)
        assert folded == public, f"the events tell another story: {list(differences(public, folded))}"
        return reported

    def held(self) -> Chips:
        """All that the game's contract holds."""
        connection = self.sandbox.connection
        return connection.chips(connection.deployment.newest_edition(self.game.name).address)


def _refusal_of(work: Callable[[], object]) -> type[Refusal] | None:
    try:
        work()
    except Refusal as refusal:
        return type(refusal)
    return None
