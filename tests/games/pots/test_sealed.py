"""Sealed tables: on both sides, with every way to cheat, and in simulation."""

from statistics import fmean

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour.bots.simulation import Simulation
from parlour.core import choices, seals
from parlour.core.errors import NoDrawYet, NotAGuest
from parlour.games.pots import GAME, Allocate, Claim, Fund, Open, Reallocate, Settings, Settle, Unlock
from parlour.games.pots.rules import refusals
from parlour.games.pots.rules import table as rules
from parlour.games.pots.rules.settings import MAX_CHIPS
from parlour.kit import WEEK, Call, Move, Twins
from tests.support.signed import sandbox_with_a_relay
from tests.support.twins import depth, people_called

PEOPLE, PLAYERS = people_called("host", "ann", "bob", "cy")
HOST, ANN, BOB, CY = PLAYERS
RUBBISH = seals.Seal(b"s" * 32, b"l" * 192)


def table(sandbox, **settings):
    return Twins(GAME, Settings(sealed=True, duration=100, **settings), PEOPLE, sandbox)


def last_seal_of(twins, player):
    envelope = twins.contracts.host.room().seals.unopened[player][-1]
    return seals.Seal(envelope.seal, envelope.lock)


def seal_unchecked(twins, player, bid):
    """Seals a bid as a client that checks nothing would."""
    client = twins.contracts.clients[player]
    made = client._sealer.seal(client.room().seals, bid)
    if twins.act(player, seals.Seal(made["seal"], b"".join(made["lock"]))) is None:
        twins.room.seals.unopened[player][-1].action = bid


def test_the_pots_show_their_opening_chips_until_the_close_and_then_pay_as_usual(sandbox):
    twins = table(sandbox)
    for player, bid in [(ANN, Allocate(5, 200)), (ANN, Allocate(2, 100)), (BOB, Allocate(4, 100))]:
        twins.must(player, bid)
    reported = twins.agree()
    assert (reported["pots"], reported["min_bid"], twins.room.ledger.net) == (
        [100] * 5,
        100,
        {ANN: -800, BOB: -400},
    )
    assert twins.contracts.clients[BOB].room().seals.made_by(ANN) == []
    assert twins.contracts.clients[ANN].room().seals.made_by(ANN) == [Allocate(5, 200), Allocate(2, 100)]
    assert twins.act(ANN, Reallocate(5, 1)) is refusals.BidsAreSealed
    assert twins.act(HOST, Open()) is twins.act(HOST, Unlock()) is seals.StillSealed
    twins.wait(100)
    assert twins.act(CY, RUBBISH) is seals.SealingClosed
    assert twins.act(HOST, Settle()) is seals.StillOpening
    twins.play_what_is_due()
    assert twins.agree()["owed"] == {HOST: 0, ANN: 500 + 412 + 275, BOB: 300, CY: 0}


def test_what_is_left_of_a_deposit_goes_towards_the_next(sandbox):
    twins = table(sandbox, bid_cap=100)
    twins.must(ANN, Allocate(1, 100))
    twins.wait(100)
    twins.play_what_is_due()
    twins.must(ANN, Allocate(1, 100))
    assert (twins.room.ledger.net[ANN], twins.agree()["owed"][ANN]) == (-500, 0)


def test_a_sealed_table_keeps_to_its_start_and_its_guests(sandbox):
    twins = table(sandbox, guests=(ANN,), starts=sandbox.node.now() + 30)
    assert twins.act(ANN, RUBBISH) is refusals.NotStarted
    twins.wait(30)
    assert twins.act(BOB, RUBBISH) is NotAGuest
    twins.must(ANN, RUBBISH)


def test_a_player_has_so_many_seals_and_an_open_table_takes_none(sandbox):
    twins = table(sandbox, max_pots=1)
    twins.must(ANN, RUBBISH)
    assert twins.act(ANN, RUBBISH) is seals.TooManySeals
    args = {"id": Twins(GAME, Settings(), PEOPLE, sandbox).room.id, "player": ANN, "round": 1}
    with pytest.raises(seals.SealingClosed):
        twins.contracts.clients[ANN]._send(
            Call("Pots", "seal", args | {"seal": bytes(32), "lock": [bytes(32)] * 6})
        )
    with pytest.raises(refusals.BidsAreSealed):
        twins.contracts.clients[ANN]._send(
            Call("Pots", "allocate", args | {"id": 1, "pot": 1, "amount": 100})
        )


def test_a_player_s_seals_open_together_or_not_at_all(sandbox):
    twins = table(sandbox)
    for pot in (1, 5):
        twins.must(ANN, Allocate(pot, 100))
    twins.wait(100)
    host = twins.contracts.host
    ((found,),) = host._sealer.find_openings(host.room().seals, None)
    for words in (found["words"][:1], found["words"][::-1], [bytes(32)] * 2):
        with pytest.raises(seals.FalseOpening):
            host._send(
                Call("Pots", "open", {"id": 1, "round": 1, "batch": [{"player": ANN, "words": words}]})
            )


@pytest.mark.parametrize("cheat", ["false", "copied", "replayed"])
def test_a_seal_that_does_not_open_forfeits_its_deposit_to_the_next_pool(sandbox, cheat):
    twins = table(sandbox, bid_cap=100)
    twins.must(BOB, Allocate(1, 100))
    earlier = last_seal_of(twins, BOB)
    twins.wait(100)
    twins.play_what_is_due()
    twins.must(ANN, Allocate(5, 200))
    twins.must(BOB, {"false": RUBBISH, "copied": last_seal_of(twins, ANN), "replayed": earlier}[cheat])
    twins.wait(100)
    twins.must(HOST, Open())
    assert twins.act(HOST, Open()) is seals.NothingToOpen
    assert twins.act(HOST, Unlock()) is NoDrawYet
    twins.must(HOST, Unlock(), draw=1)
    assert twins.act(HOST, Unlock(), draw=1) is seals.NothingToOpen
    twins.wait(99)
    assert twins.act(HOST, Settle()) is seals.StillOpening
    twins.wait(1)
    twins.must(HOST, Settle())
    assert twins.room.results[-1].forfeits == {BOB: 400}
    assert twins.agree()["owed"][BOB] == 0


def test_if_the_beacon_stops_every_deposit_comes_back(sandbox):
    twins = table(sandbox)
    twins.must(ANN, Allocate(5, 200))
    twins.wait(100 + WEEK - 1)
    assert twins.act(HOST, Settle()) is seals.StillOpening
    twins.wait(1)
    twins.must(HOST, Settle())
    twins.must(ANN, Claim())
    assert twins.room.ledger.net[ANN] == 0


@pytest.mark.parametrize(
    "bid", [Allocate(0, 100), Allocate(6, 100), Allocate(2, 99), Allocate(2, 201), Allocate(1, 100)]
)
def test_a_bid_that_breaks_a_rule_is_refused_by_the_client_and_refunded_by_the_contract(sandbox, bid):
    twins = table(sandbox)
    twins.must(ANN, Allocate(1, 150))
    assert twins.act(ANN, bid) is not None
    seal_unchecked(twins, ANN, bid)
    twins.wait(100)
    twins.must(HOST, Open())
    assert twins.agree()["owed"][ANN] == 650


def test_a_full_sealed_table_can_still_be_won(sandbox):
    twins = table(sandbox, funds=MAX_CHIPS)
    twins.must(ANN, Allocate(5, 2))
    assert twins.act(BOB, RUBBISH) is twins.act(BOB, Fund(1)) is refusals.TableFull
    twins.wait(100)
    twins.play_what_is_due()
    assert twins.agree()["owed"][ANN] > MAX_CHIPS // 3


def test_every_kind_of_field_survives_its_number():
    assert choices.as_a_number(Allocate(3, 200)) == 3 * 2**64 + 200
    assert choices.from_a_number(Allocate, 3 * 2**64 + 200) == Allocate(3, 200)


def gain_from_withholding(seed):
    """What the first seat would gain, round by round, by withholding whenever it pays, having seen every other bid."""
    game, gains = Simulation(GAME, 4, {"sealed": True}, seed), []
    strategies = dict(zip(game.players, ("hard", "prudent", "bold", "sly"), strict=True))
    cheat, judged = game.players[0], 0

    def profit(room, opened):
        room = room.copy()
        GAME.rules.play(room, Move(cheat, Open(tuple(opened)), room.end))
        if room.seals.unopened:
            GAME.rules.play(room, Move(cheat, Unlock(), room.end, 1))
        rules.settle(room, room.end + WEEK)
        return room.ledger.owed.get(cheat, 0)

    for player in game.turns():
        if action := game.ask(player, GAME.strategy(strategies[player])):
            game.play(player, action)
        room = game.room
        if len(room.seals.unopened) == 4 and room.round > judged:
            judged = room.round
            gains.append(profit(room, game.players[1:]) - profit(room, game.players))
    return gains


def test_withholding_never_pays():
    gains = [gain for seed in range(4) for gain in gain_from_withholding(seed)]
    assert len(gains) > 30
    assert max(gains) < 0


def test_a_bid_is_worth_the_same_first_or_last():
    def profit(order):
        game = Simulation(GAME, 3, {"sealed": True}, 0)
        bids = dict(zip(game.players, [Allocate(2, 120), Allocate(5, 200), Allocate(4, 101)], strict=True))
        for player in order(game.players):
            assert GAME.rules.seen_by(game.room, player).pots == [100] * 5
            game.play_or_raise(player, bids[player])
        game.now = game.room.end
        for action in (Open(), Settle()):
            game.play_or_raise(HOST, action)
        return game.chips()

    assert profit(list) == profit(reversed)


def test_forecasting_beats_random_bids():
    def chips(seed):
        game = Simulation(GAME, 3, {"sealed": True}, seed)
        for player in game.turns():
            name = "prudent" if player == game.players[0] else "random"
            if action := game.ask(player, GAME.strategy(name)):
                game.play(player, action)
        return game.chips()

    forecaster, *others = map(fmean, zip(*map(chips, range(6)), strict=True))
    assert forecaster > 0 > max(others)


class SealedTables(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sandbox, self.twins, self.seen = sandbox_with_a_relay([GAME]), None, [RUBBISH]

    @initialize(
        funds=st.sampled_from([0, 503, MAX_CHIPS]),
        most=st.sampled_from([1, 3]),
        rounds=st.sampled_from([0, 3]),
    )
    def open_a_table(self, funds, most, rounds):
        self.twins = table(self.sandbox, funds=funds, max_pots=most, rounds=rounds)

    @rule(turns=st.lists(st.tuples(st.sampled_from(PLAYERS), st.integers(0, 99)), min_size=1, max_size=4))
    def play_legally(self, turns):
        for player, choice in turns:
            if legal := GAME.legal(self.twins.room, player, self.twins.now):
                self.twins.must(player, action := legal[choice % len(legal)])
                if isinstance(action, Allocate):
                    self.seen.append((player, self.twins.room.round, last_seal_of(self.twins, player)))

    @rule(player=st.sampled_from(PLAYERS), choice=st.integers(0, 99))
    def copy_or_replay_a_seal(self, player, choice):
        seen = self.seen[choice % len(self.seen)]
        if seen is RUBBISH or seen[:2] != (player, self.twins.room.round):
            self.twins.act(player, seen if seen is RUBBISH else seen[2])

    @rule(
        player=st.sampled_from(PLAYERS), pot=st.integers(0, 6), amount=st.sampled_from([0, 1, 100, 2**64 - 1])
    )
    def seal_anything(self, player, pot, amount):
        seal_unchecked(self.twins, player, Allocate(pot, amount))

    @rule(seconds=st.sampled_from([50, 100, 100, WEEK]), data=st.data())
    def wait_and_try_to_go_on(self, seconds, data):
        self.sandbox.wait(seconds)
        some = st.lists(st.sampled_from(PLAYERS), max_size=2).map(tuple)
        tries = st.one_of(st.builds(Open, some), st.sampled_from([Unlock(), Settle(), Fund(3), Claim()]))
        for action in data.draw(st.lists(tries, max_size=5)):
            self.twins.act(ANN, action, data.draw(st.sampled_from([None, 1])))

    @invariant()
    def every_chip_is_accounted_for(self):
        room = self.twins.room
        unclaimed = sum(prize.left for prizes in room.prizes.values() for prize in prizes)
        deposits = room.seals.deposits + sum(room.seals.credit.values())
        assert self.twins.held() == room.ledger.held == sum(room.pots) + room.pool + unclaimed + deposits
        self.twins.agree()

    def teardown(self):
        with self.sandbox:
            if self.twins:
                self.sandbox.wait(2 * WEEK)  # Everyone has gone, and the beacon has stopped.
                if not self.twins.room.is_closed:
                    self.twins.must(HOST, Settle())
                for player in PLAYERS:
                    self.twins.act(player, Claim())
                assert self.twins.held() == sum(self.twins.room.pots) + self.twins.room.pool


TestSealedTables = SealedTables.TestCase
TestSealedTables.settings = depth(examples=10, steps=20)
