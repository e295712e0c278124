from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour.games.pots import GAME, Allocate, Claim, Collect, Fund, Reallocate, Settings, Settle, Stop
from parlour.games.pots.rules.actions import Begin
from parlour.games.pots.rules.settings import MAX_CHIPS
from parlour.kit import Twins
from parlour.scenarios.file import START
from tests.support.signed import sandbox_with_a_relay
from tests.support.twins import depth, people_called

PEOPLE, PLAYERS = people_called("host", "ann", "bob", "cy")
players = st.sampled_from(PLAYERS)
tables = st.integers(0, 2)
settings = st.builds(
    Settings,
    funds=st.sampled_from([0, 7, 503, 10**6, MAX_CHIPS // 2, MAX_CHIPS]),
    fair_play=st.booleans(),
    duration=st.sampled_from([60, 100]),
    extend=st.sampled_from([0, 30, 60]),
    winning_fee=st.integers(0, 10),
    reallocation_fee=st.sampled_from([0, 5, 50]),
    bid_floor=st.sampled_from([1, 13]),
    bid_cap=st.sampled_from([0, 13, 120]),
    max_pots=st.sampled_from([1, 2, 5]),
    max_reallocations=st.sampled_from([0, 1, 10]),
    treasury=st.sampled_from([None, PLAYERS[3]]),
    rounds=st.sampled_from([0, 0, 3]),
    starts=st.sampled_from([0, 0, START + 100]),
    may_stop=st.sampled_from([False, False, True]),
    guests=st.sampled_from([(), (), tuple(PLAYERS[:3])]),
)


class Tables(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sandbox = sandbox_with_a_relay([GAME])
        self.tables = []

    @initialize(each=st.tuples(settings, settings, settings))
    def open_tables(self, each):
        self.tables = [Twins(GAME, settings, PEOPLE, self.sandbox) for settings in each]

    @rule(table=tables, turns=st.lists(st.tuples(players, st.integers(0, 99)), min_size=1, max_size=5))
    def play_legally(self, table, turns):
        for player, choice in turns:
            if legal := GAME.legal(self.tables[table].room, player, self.sandbox.node.now()):
                self.tables[table].must(player, legal[choice * 7 % len(legal)])
        self.tables[table].agree()

    @rule(table=tables, pot=st.sampled_from([2, 4, 5]), extra=st.integers(0, 9))
    def share_a_pot(self, table, pot, extra):
        for player in PLAYERS[1:]:
            self.tables[table].act(player, Allocate(pot, self.tables[table].room.min_bid + extra))

    @rule(table=tables, player=players, data=st.data())
    def try_anything(self, table, player, data):
        twins, pots = self.tables[table], st.integers(0, 6)
        low = twins.room.min_bid
        amounts = st.sampled_from([0, low - 1, low, 2 * low, 2 * low + 1, MAX_CHIPS // 2, MAX_CHIPS + 1])
        rounds = st.lists(st.integers(0, twins.room.round), max_size=4).map(tuple)
        actions = [
            st.builds(Allocate, pots, amounts),
            st.builds(Reallocate, pots, pots),
            st.builds(Fund, amounts),
        ]
        twins.act(
            player,
            data.draw(
                st.one_of(
                    *actions,
                    st.builds(Claim, rounds),
                    st.sampled_from([Settle(), Collect(), Begin(), Stop()]),
                )
            ),
        )
        twins.agree()

    @rule(table=tables, player=players)
    def hold_the_round_open(self, table, player):
        twins = self.tables[table]
        for _ in range(4):
            self.sandbox.wait(max(0, twins.room.end - twins.now - 1))
            if legal := GAME.legal(twins.room, player, twins.now):
                twins.must(player, legal[-1])

    @rule(seconds=st.sampled_from([1, 29, 30, 59]))
    def wait(self, seconds):
        self.sandbox.wait(seconds)

    @rule(table=tables)
    def settling_cannot_fail(self, table):
        twins = self.tables[table]
        self.sandbox.wait(max(0, twins.room.end - twins.now))
        if not twins.room.is_closed:
            twins.must(PLAYERS[0], Settle())
        twins.agree()

    @invariant()
    def each_table_holds_just_what_it_owes(self):
        for table in (twins.room for twins in self.tables):
            unclaimed = sum(prize.left for prizes in table.prizes.values() for prize in prizes)
            assert table.ledger.held == sum(table.pots) + table.pool + table.fees + unclaimed
        assert self.tables[0].held() == sum(twins.room.ledger.held for twins in self.tables)

    def teardown(self):
        with self.sandbox:
            for number, twins in enumerate(self.tables):
                self.settling_cannot_fail(number)
                for player in PLAYERS:
                    twins.act(player, Claim())
                twins.act(PLAYERS[1], Collect())
                assert not any(twins.agree()["owed"].values())
            if self.tables:
                assert self.tables[0].held() == sum(sum(t.room.pots) + t.room.pool for t in self.tables)


TestTables = Tables.TestCase
TestTables.settings = depth(examples=12, steps=30)
