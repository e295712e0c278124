from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour.core.types import WEEK
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Goods, Settings
from parlour.games.tanks.rules import combat, treaties
from parlour.games.tanks.rules.actions import Order
from parlour.kit import Twins
from tests.support.signed import sandbox_with_a_relay
from tests.support.twins import depth, people_called

PEOPLE, PLAYERS = people_called("host", "ann", "bob", "cy", "di")
players = st.sampled_from(PLAYERS)
small = st.integers(0, 3)
goods = st.builds(Goods, points=st.sampled_from([0, 2]), hearts=st.sampled_from([0, 1]))
settings = st.builds(
    Settings,
    seats=st.sampled_from([4, 3, 5]),
    hearts=st.sampled_from([2, 1, 3]),
    points=st.sampled_from([6, 0, 30]),
    range=st.sampled_from([3, 1]),
    epoch=st.just(100),
    max_epochs=st.sampled_from([40, 6, 12]),
    heart_price=st.sampled_from([0, 2]),
    upgrade_price=st.sampled_from([0, 3]),
    loot=st.sampled_from([0, 50, 100]),
    heart_every=st.sampled_from([150, 0]),
    gap=st.sampled_from([0, 0, 0, 20]),
    gap_scope=st.sampled_from(["game", "tank"]),
    entry_fee=st.sampled_from([101, 0]),
    prizes=st.sampled_from([(60, 30, 10), (0, 33, 67)]),
    lobby=st.just(300),
    cease_fire=st.sampled_from([0, 0, 1]),
    endgame=st.sampled_from([0, 5, 6]),
    fair_play=st.booleans(),
    may_stop=st.sampled_from([False, False, True]),
    timekeeper=st.sampled_from([None, PLAYERS[1], PLAYERS[4]]),
)
lobby_actions = st.one_of(
    st.sampled_from([do.Join(), do.Leave(), do.Begin(), do.Start(), do.Claim()] * 2 + [do.Cancel()]),
    st.builds(do.Remove, players),
    st.builds(do.Donate, st.sampled_from([0, 7])),
)


class Battles(RuleBasedStateMachine):
    board = {"preset": "square", "size": 4}

    def __init__(self):
        super().__init__()
        self.sandbox, self.twins = sandbox_with_a_relay([GAME]), None

    @initialize(
        settings=settings,
        early=st.lists(st.tuples(players, lobby_actions), max_size=6),
        fills=st.integers(0, 7),
    )
    def gather(self, settings, early, fills):
        self.twins = Twins(GAME, Settings(**vars(settings) | self.board), PEOPLE, self.sandbox)
        for player, action in early:
            self.act(player, action)
        if fills < 7:
            for player in PLAYERS:
                self.act(player, do.Join())
            self.act(PLAYERS[0], do.Start(), fills)

    def act(self, player, action, draw=None):
        """Also holds the action to where points and hearts may come from."""
        battle, now = self.twins.room, self.twins.now

        def totals():
            tanks = battle.tanks.values()
            return sum(battle.points(t, now) for t in tanks), sum(t.hearts for t in tanks) + len(
                battle.hearts
            )

        (points, hearts), price = (
            totals(),
            player in battle.tanks and combat.upgrade_price(battle, battle.tanks[player]),
        )
        own_hearts = player in battle.tanks and battle.tanks[player].hearts
        if (refusal := self.twins.act(player, action, draw)) or isinstance(action, do.Start):
            return refusal
        gained = totals()[0] - points, totals()[1] - hearts
        match action:
            case do.Move(path):
                assert gained == (-len(path), 0)
            case do.Shoot(_, shots):
                assert gained == (-shots, -shots)
            case do.BuyHeart():
                assert gained == (-battle.settings.heart_price, 1)
            case do.Upgrade():
                assert gained == (-price, 0)
            case do.ActTogether():
                assert gained[0] <= 0
            case do.Resign():
                assert gained == (0, -own_hearts)
            case _:
                assert gained in ((0, 0), (0, isinstance(action, do.Spawn)))
        return None

    @rule(turns=st.lists(st.tuples(players, st.integers(0, 999)), min_size=2, max_size=6))
    def play_legally(self, turns):
        for player, choice in turns:
            legal = GAME.legal(self.twins.room, player, self.twins.now)
            verbs = sorted({action.verb() for action in legal} - ({"sign-truce"} if choice % 3 else set()))
            if verbs:
                options = [action for action in legal if action.verb() == verbs[choice % len(verbs)]]
                assert self.act(player, options[choice // 7 % len(options)]) is None
        self.twins.agree()

    @rule(player=players, data=st.data())
    def try_anything(self, player, data):
        cells = st.tuples(st.integers(-3, 4), st.integers(-3, 4))
        actions = st.one_of(
            lobby_actions,
            st.builds(do.Move, st.lists(cells, max_size=2).map(tuple)),
            st.builds(do.Shoot, players, small, st.sampled_from([0, 9])),
            st.sampled_from([do.CheckIn(), do.Resume(), do.ConfirmTruce(), do.Stop()]),
            st.builds(do.Give, players, small, small),
            st.builds(do.Vote, players),
            st.sampled_from(
                [do.BuyHeart(), do.Upgrade(), do.Spawn(), do.SignTruce(), do.LeaveTruce(), do.Resign()]
            ),
            *(st.builds(kind, small) for kind in (do.Accept, do.Decline, do.Withdraw, do.Release)),
        )
        for action in data.draw(st.lists(actions, min_size=1, max_size=4)):
            self.act(player, action, data.draw(st.sampled_from([None, 5, 6])))

    @rule(a=players, b=players, ahead=st.integers(-1, 3), data=st.data(), accept=st.booleans())
    def bargain(self, a, b, ahead, data, accept):
        terms = st.just(b), st.just(max(0, self.twins.room.epoch(self.twins.now) + ahead))
        chips = st.sampled_from([9, 0])
        kinds = [st.builds(do.OfferPact, *terms, chips), st.builds(do.PostBounty, *terms, chips)]
        self.act(a, data.draw(st.one_of(*kinds, st.builds(do.OfferTrade, *terms, goods, goods))))
        if accept:
            self.act(b, do.Accept(len(self.twins.room.treaties)))
            self.act(a, do.Shoot(b, 1, 9 * (ahead % 2)))
        self.twins.agree()

    @rule(player=players, choices=st.lists(st.integers(0, 999), max_size=3))
    def act_together(self, player, choices):
        """Each is legal alone, and some stop being so after the others."""
        orders = [
            each for each in GAME.legal(self.twins.room, player, self.twins.now) if isinstance(each, Order)
        ]
        self.act(player, do.ActTogether(tuple(orders[choice % len(orders)] for choice in choices if orders)))
        self.twins.agree()

    @rule(player=st.sampled_from(PLAYERS[:3]), seconds=st.sampled_from([0, 15, 120]), waits=st.booleans())
    def pause(self, player, seconds, waits):
        self.act(player, do.Pause(self.twins.now + seconds))
        self.twins.agree()
        if waits:
            self.sandbox.wait(seconds)

    @rule(what=st.sampled_from(["pause", "resume", "truce"]), but_for=st.sampled_from([None, None, *PLAYERS]))
    def nearly_all_agree(self, what, but_for):
        for number, player in enumerate(PLAYERS):
            actions = {
                "pause": do.Pause(self.twins.now + 150 - number),
                "resume": do.Resume(),
                "truce": do.SignTruce(),
            }
            if player != but_for and (but_for or what != "truce"):
                self.act(player, actions[what])
        self.twins.agree()

    @rule(accused=players)
    def the_jury_sits(self, accused):
        for player, tank in self.twins.room.tanks.items():
            if not tank.hearts:
                self.act(player, do.Vote(accused))

    @rule(seconds=st.sampled_from([100, 19, 20, 99, 250]))
    def wait(self, seconds):
        self.sandbox.wait(seconds)
        self.act(PLAYERS[0], do.Spawn(), seconds)
        self.act(PLAYERS[0], do.ConfirmTruce())

    @invariant()
    def the_living_are_counted_and_the_chips_are_there(self):
        assert self.twins.contracts.host._read("standing")["alive"] == len(self.twins.room.living())
        assert self.twins.held() == self.twins.room.ledger.held

    def teardown(self):
        with self.sandbox:
            if self.twins:
                self.twins.agree()
                self.sandbox.wait(2 * WEEK)
                for treaty in treaties.releasable(self.twins.room, self.twins.now):
                    self.twins.must(PLAYERS[0], do.Release(treaty.number))
                assert sum(self.twins.agree()["owed"].values()) == self.twins.held()
                for player in PLAYERS:
                    self.twins.act(player, do.Claim())
                assert self.twins.held() == 0


class HexBattles(Battles):
    board = {"preset": "hex", "size": 2}


TestSquare, TestHex = Battles.TestCase, HexBattles.TestCase
TestSquare.settings = TestHex.settings = depth(examples=10, steps=25)
