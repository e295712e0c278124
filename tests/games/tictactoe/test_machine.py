from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour.core.strategy import Turn
from parlour.games import tictactoe as do
from parlour.games.tictactoe import GAME, Settings
from parlour.games.tictactoe.rules import layouts
from parlour.kit import Twins
from tests.support.matches import ANN, BOB, CY, G1, G2, HOST, OTTO, PEOPLE, XENA
from tests.support.signed import sandbox_with_a_relay
from tests.support.twins import depth

everyone = st.sampled_from(list(PEOPLE.keys))
seeds = st.integers(0, 10**6).map(Random)
settings = st.builds(
    Settings,
    governors=st.sampled_from([(G1,), (G1, G2)]),
    stake=st.sampled_from([10, 0]),
    reward=st.sampled_from([7, 0]),
    lines=st.sampled_from([(3, 3, 3), (3, 4, 4), (3, 5, 5)]),
    opener=st.sampled_from(["x", "loser"]),
    bomb=st.sampled_from(["level", "match"]),
    move_time=st.just(1000),
    fair_play=st.booleans(),
    may_refuse=st.sampled_from([False, None, True]),
    quorum=st.sampled_from([0, None, 1]),
    may_stop=st.booleans(),
    guests=st.sampled_from([(), (XENA, OTTO)]),
    treasury=st.sampled_from([None, CY]),
)


class Matches(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sandbox, self.twins = sandbox_with_a_relay([GAME]), None

    @initialize(settings=settings, seated=st.sampled_from([2, 2, 2, 2, 1]))
    def open_match(self, settings, seated):
        self.twins = Twins(GAME, settings, PEOPLE, self.sandbox)
        for player in (XENA, OTTO)[:seated]:
            self.twins.must(player, do.Join())

    @rule(random=seeds)
    def carry_on(self, random):
        """Does whatever the phase is waiting for, so that most runs reach the later levels."""
        match, twins = self.twins.room, self.twins
        if match.phase == "bidding":
            for bidder in random.sample([ANN, BOB, CY], random.randint(1, 3)):
                twins.act(bidder, do.Propose(layouts.draw(match.side + 6, random), keeper=False))
            if random.random() < 0.4:
                for player in (XENA, OTTO):
                    twins.act(player, do.Ready())
            self.walk_away(random)
        for _ in range(14 if match.stage == "playing" else 0):
            if match.stage == "playing" and twins.now < match.deadline:
                mover = match.players[match.turn]
                covered = [do.Play(cell) for cell, mark in match.board.items() if mark == "?"]
                wise = GAME.strategy("player")(Turn(match, mover, twins.now, random, {}, GAME.legal))
                idle = random.choice(
                    [a for a in GAME.legal(match, mover, twins.now) if isinstance(a, do.Play)]
                )
                twins.must(
                    mover, random.choices([wise, idle, random.choice(covered or [idle])], [4, 4, 2])[0]
                )
        for player in PEOPLE.keys if match.phase in ("revealing", "calling", "voting") else ():
            if (legal := GAME.legal(match, player, twins.now)) and random.random() < 0.7:
                twins.must(player, random.choice(legal))
        twins.act(HOST, do.Advance(), random.randrange(4))
        twins.agree()

    @rule(player=everyone, data=st.data())
    def try_anything(self, player, data):
        cells = st.tuples(st.integers(0, 15), st.integers(0, 15))
        nonsense = st.sampled_from([("X" * 9,) * 9, ("XO*B*",), ("." * 16,) * 15 + ("." * 15 + "X",)])
        simple = st.sampled_from(
            [
                do.Join(),
                do.Advance(),
                do.Claim(),
                do.Call("tails"),
                do.Reveal(),
                do.Cancel(),
                do.VoteForNone(),
                do.Leave(),
                do.Ready(),
            ]
        )
        actions = st.one_of(
            simple, st.builds(do.Play, cells), st.builds(do.Vote, everyone), st.builds(do.Propose, nonsense)
        )
        for action in data.draw(st.lists(actions, min_size=1, max_size=3)):
            self.twins.act(player, action)

    @rule(random=seeds)
    def walk_away(self, random):
        if self.twins.room.stage in ("choosing", "revealing") or random.random() < 0.1:
            self.sandbox.wait(max(0, self.twins.room.deadline - self.twins.now))
            self.twins.act(HOST, do.Advance())
            self.twins.agree()

    @rule(player=everyone, random=seeds)
    def give_up(self, player, random):
        if random.random() < 0.3:
            self.twins.act(player, random.choice([do.Resign(), do.Stop()]))
            self.twins.agree()

    @invariant()
    def every_stake_is_accounted_for(self):
        match = self.twins.room
        stakes = len(match.contest().proposals) if match.stage == "choosing" else bool(match.staked)
        rewards = 0 if match.finished else match.unearned * match.settings.reward
        assert self.twins.held() == sum(match.ledger.owed.values()) + stakes * match.settings.stake + rewards

    def teardown(self):
        with self.sandbox:
            for _ in range(5 if self.twins else 0):  # Everyone walks away, and the beacon falls silent.
                if not self.twins.room.finished:
                    self.sandbox.wait(max(0, self.twins.room.deadline - self.twins.now))
                    self.twins.must(HOST, do.Advance())
            if self.twins:
                assert self.twins.agree()["phase"] in ("over", "cancelled")
                for player in PEOPLE.keys:
                    self.twins.act(player, do.Claim())
                assert self.twins.held() == 0


TestMatches = Matches.TestCase
TestMatches.settings = depth(examples=14, steps=22)
