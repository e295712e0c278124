"""Ways to win at Prudent Pot that should not work, each under the classic rules and under fair play."""

import pytest

from parlour.core.errors import CannotStop, NotAGuest, NothingToClaim
from parlour.games.pots import GAME, Allocate, Begin, Claim, Collect, Fund, Reallocate, Settings, Settle, Stop
from parlour.games.pots.rules import refusals
from parlour.games.pots.rules.settings import MAX_CHIPS
from parlour.kit import Twins
from tests.support.twins import people_called

PEOPLE, (HOST, ANN, BOB) = people_called("host", "ann", "bob")


@pytest.mark.parametrize("fair_play", [False, True])
@pytest.mark.parametrize(
    "settings", [{"funds": MAX_CHIPS * 6 // 7, "bid_cap": 0}, {"funds": MAX_CHIPS, "bid_cap": 10}]
)
def test_a_table_too_full_for_a_usual_bid_can_still_be_won(sandbox, settings, fair_play):
    twins = Twins(GAME, Settings(**settings, fair_play=fair_play), PEOPLE, sandbox)
    assert twins.agree()["min_bid"] == 1
    for amount in (0, 3):
        assert twins.act(ANN, Allocate(5, amount)) is refusals.BidOutOfRange
    twins.must(ANN, Allocate(5, 2))
    assert twins.act(BOB, Allocate(1, twins.room.min_bid)) is refusals.TableFull
    twins.wait(3600)
    twins.must(BOB, Settle())
    twins.must(ANN, Claim())
    assert twins.room.ledger.net[ANN] > MAX_CHIPS // 3
    assert twins.agree()["min_bid"] > 2


@pytest.mark.parametrize(("fair_play", "fee"), [(False, 0), (True, 1)])
def test_the_fee_for_moving_a_small_stake(sandbox, fair_play, fee):
    twins = Twins(GAME, Settings(funds=0, bid_floor=19, fair_play=fair_play), PEOPLE, sandbox)
    twins.must(ANN, Allocate(1, 19))
    twins.must(ANN, Reallocate(1, 2))
    assert twins.agree()["pool"] == fee


@pytest.mark.parametrize(("fair_play", "refusal"), [(False, None), (True, refusals.StakeTooSmall)])
def test_one_chip_cannot_be_moved_for_nothing(sandbox, fair_play, refusal):
    twins = Twins(GAME, Settings(funds=0, fair_play=fair_play), PEOPLE, sandbox)
    twins.must(ANN, Allocate(1, 1))
    assert twins.act(ANN, Reallocate(1, 2)) is refusal


@pytest.mark.parametrize(("fair_play", "length"), [(False, 100 + 9 * 59), (True, 200)])
def test_late_moves_hold_a_round_open_on_the_second_edition(second_edition, fair_play, length):
    sandbox = second_edition
    # The contract keeps only 25 bits of a round's first end.
    sandbox.wait(-(sandbox.node.now() + 130) % 2**25)
    settings = Settings(duration=100, extend=60, bid_cap=100, max_reallocations=9, fair_play=fair_play)
    twins = Twins(GAME, settings, PEOPLE, sandbox)
    for _ in range(2):  # The next round has its whole overtime again.
        start = twins.now
        twins.must(ANN, Allocate(1, twins.room.min_bid))
        for turn in range(9):
            twins.wait(twins.room.end - twins.now - 1)
            twins.must(ANN, Reallocate(1 + turn % 2, 2 - turn % 2))
            twins.agree()
        assert twins.room.end - start == length
        twins.wait(twins.room.end - twins.now)
        twins.must(BOB, Settle())


@pytest.mark.parametrize("fair_play", [False, True])
def test_the_last_bid_profits_as_the_rules_page_warns(sandbox, fair_play):
    twins = Twins(GAME, Settings(extend=0, fair_play=fair_play), PEOPLE, sandbox)
    twins.must(ANN, Allocate(5, 100))
    twins.wait(3599)
    twins.must(BOB, Allocate(2, 120))
    twins.wait(1)
    twins.must(BOB, Settle())
    assert twins.agree()["owed"][BOB] > 120


@pytest.mark.parametrize("fair_play", [False, True])
@pytest.mark.parametrize(("bid_cap", "priced_out"), [(0, True), (250, False)])
def test_only_a_cap_stops_several_addresses_from_pricing_others_out(sandbox, fair_play, bid_cap, priced_out):
    twins = Twins(GAME, Settings(bid_cap=bid_cap, fair_play=fair_play), PEOPLE, sandbox)
    for player in (HOST, ANN, BOB):
        for pot in range(1, 6):
            twins.must(player, Allocate(pot, twins.room.max_bid))
    assert (twins.agree()["min_bid"] > 10_000) == priced_out


def test_the_last_word_can_always_be_answered_and_the_round_still_ends(sandbox):
    # The contract keeps only 32 bits of a round's start.
    sandbox.wait(-(sandbox.node.now() + 130) % 2**32)
    twins = Twins(GAME, Settings(duration=100, extend=60, bid_cap=100), PEOPLE, sandbox)
    twins.must(BOB, Allocate(3, 100))
    twins.must(ANN, Allocate(1, 100))
    for turn in range(10):
        twins.wait(twins.room.end - twins.now - 1)
        twins.must(ANN, Reallocate(1 + turn % 2, 2 - turn % 2))
        assert twins.agree()["ends_in"] == 60
        is_overtime = twins.now >= twins.room.start + 200
        assert (Allocate(5, 100) in GAME.legal(twins.room, HOST, twins.now)) != is_overtime
    assert twins.act(HOST, Allocate(5, 100)) is refusals.Overtime
    twins.wait(59)
    twins.must(BOB, Allocate(5, 200))
    twins.wait(60)
    twins.must(HOST, Settle())
    twins.must(HOST, Allocate(5, twins.room.min_bid))


@pytest.mark.parametrize(("fair_play", "fees", "chips_left"), [(False, 8, 200), (True, 0, 208)])
def test_a_creator_who_plays_gets_no_fees_back(sandbox, fair_play, fees, chips_left):
    twins = Twins(GAME, Settings(fair_play=fair_play), PEOPLE, sandbox)
    twins.must(HOST, Allocate(5, 100))
    twins.wait(3600)
    twins.must(HOST, Settle())
    reported = twins.agree()
    assert (reported["fees"], sum(reported["pots"]) + reported["pool"]) == (fees, chips_left)


def test_by_default_a_day_s_chips_pay_for_any_bid(sandbox):
    people, players = people_called("host", "ann", "bob", "cy")
    twins = Twins(GAME, Settings(), people, sandbox)
    for player in players:
        for pot in range(1, 6):
            twins.must(player, Allocate(pot, twins.room.max_bid))
    assert 5 * twins.agree()["max_bid"] == 10_000


@pytest.mark.parametrize("sealed", [False, True])
def test_the_creator_starts_a_waiting_table_and_its_round_is_then_whole(sandbox, sealed):
    settings = Settings(duration=60, starts=sandbox.node.now() + 600, sealed=sealed)
    twins = Twins(GAME, settings, PEOPLE, sandbox)
    twins.wait(200)
    assert twins.act(ANN, Begin()) is refusals.CannotBegin
    twins.must(HOST, Begin())
    assert twins.agree()["ends_in"] == 60
    assert twins.act(HOST, Begin()) is refusals.CannotBegin
    twins.wait(59)
    twins.must(ANN, Allocate(5, 100))
    if sealed:
        twins.wait(1)
        assert twins.act(BOB, Allocate(5, 100)) is not None
    else:  # Overtime counts from the real start too.
        twins.wait(9)
        twins.must(BOB, Allocate(4, twins.room.min_bid))


def test_a_table_with_guests_a_start_and_a_last_round(sandbox):
    settings = Settings(duration=60, guests=(ANN,), starts=sandbox.node.now() + 30, rounds=2)
    twins = Twins(GAME, settings, PEOPLE, sandbox)
    twins.wait(29)
    assert twins.act(ANN, Allocate(5, 100)) is refusals.NotStarted
    twins.wait(1)
    assert twins.act(BOB, Allocate(5, 100)) is NotAGuest
    assert twins.act(HOST, Stop()) is CannotStop
    assert twins.act(HOST, Collect()) is NothingToClaim
    for _ in range(2):
        twins.must(ANN, Allocate(5, twins.room.min_bid))
        twins.wait(60)
        twins.play_what_is_due()
    for action in (Allocate(5, 100), Fund(1), Settle(), Stop()):
        assert twins.act(ANN, action) is refusals.TableClosed
    twins.must(ANN, Claim())
    twins.play_what_is_due()
    twins.agree()
    assert twins.held() == 0


def test_only_the_creator_stops_a_table_that_may_be_stopped(sandbox):
    twins = Twins(GAME, Settings(may_stop=True, treasury=BOB), PEOPLE, sandbox)
    twins.must(ANN, Allocate(5, 100))
    assert twins.act(ANN, Stop()) is CannotStop
    twins.must(HOST, Stop())
    twins.play_what_is_due()
    twins.must(ANN, Claim())
    twins.play_what_is_due()
    assert (twins.room.ledger.net, twins.held()) == ({ANN: 292, BOB: 208}, 0)
