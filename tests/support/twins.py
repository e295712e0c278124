"""One room on the contracts and on the rules, which must agree at every step."""

import os

from hypothesis import settings

from parlour.core.errors import Refusal
from parlour.scenarios.file import Act, People
from parlour.scenarios.runner import differences
from parlour.scenarios.stages import ContractStage, ModelStage


def depth(examples, steps):
    """PARLOUR_DEPTH=10 runs ten times the examples, with a new seed."""
    return settings(
        max_examples=examples * int(os.environ.get("PARLOUR_DEPTH", 1)), stateful_step_count=steps
    )


def people_called(*names):
    people = People()
    return people, [people.address(name) for name in names]


def outcome(work):
    try:
        work()
    except Refusal as refusal:
        return type(refusal)
    return None


class Twins:
    def __init__(self, game, settings, people, sandbox):
        self.game, self.sandbox, self.people = game, sandbox, people
        self.contracts = ContractStage(game, settings, people, sandbox)
        self.model = ModelStage(game, settings, people, self.contracts.host.id, sandbox.node.now())

    @property
    def room(self):
        return self.model.room

    @property
    def now(self):
        return self.sandbox.node.now()

    def act(self, player, action, draw=None):
        """Returns the kind of refusal, which is the same on both sides, or None."""
        self.model.now = self.now
        before, chips = self.room.copy(), self.sandbox.connection.chips(player)
        refusal = outcome(lambda: self.model.act(Act(player, action, False, draw)))
        assert outcome(lambda: self.contracts.act(Act(player, action, bool(refusal), draw))) == refusal
        if refusal:
            assert self.room == before
        gain = self.room.ledger.net.get(player, 0) - before.ledger.net.get(player, 0)
        assert self.sandbox.connection.chips(player) - chips == gain
        return refusal

    def must(self, player, action, draw=None):
        assert self.act(player, action, draw) is None
        return self.contracts.clients[player].receipt.gas

    def agree(self):
        self.model.now = self.now
        expected, reported = self.model.report(), self.contracts.host.report(self.people.keys)
        assert not list(differences(reported, expected))
        folded = self.game.view(self.sandbox.connection.rooms.room(self.game, self.room.id), self.now)
        public = self.game.view(self.game.seen_by(self.room, None), self.now)
        assert folded == public, "the events tell another story"
        return reported

    def held(self):
        contracts = self.sandbox.connection.deployment.contracts
        return self.sandbox.connection.chips(contracts[self.game.contracts[0]])
