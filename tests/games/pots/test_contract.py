from dataclasses import replace

import pytest

from parlour.core.errors import BadSetting, NoSuchRoom, NothingToClaim
from parlour.core.moves import Call, Opening, values
from parlour.core.types import NOBODY, YEAR
from parlour.games.pots import GAME, Allocate, Claim, Fund, Reallocate, Settings, Settle
from parlour.games.pots.rules import refusals
from parlour.games.pots.rules.settings import MAX_CHIPS
from parlour.kit import Twins
from tests.support.twins import people_called

PEOPLE, (HOST, ANN, BOB) = people_called("host", "ann", "bob")


def table(sandbox, **settings):
    return Twins(GAME, Settings(**{"fair_play": False} | settings), PEOPLE, sandbox)


def test_both_sides_refuse_settings_that_make_no_game(sandbox):
    host = sandbox.account(PEOPLE.keys[HOST])
    for name, value in [
        ("funds", MAX_CHIPS + 1), ("duration", 4), ("duration", YEAR + 1), ("extend", 3601), ("winning_fee", 11),
        ("reallocation_fee", 51), ("bid_floor", 0), ("bid_floor", 2**32 + 1), ("bid_cap", 4), ("bid_cap", 2**40 + 1),
        ("max_pots", 0), ("max_pots", 6), ("max_reallocations", 256), ("treasury", NOBODY),
    ]:  # fmt: skip
        settings = replace(Settings(treasury=HOST, bid_floor=5, extend=0, bid_cap=0), **{name: value})
        with pytest.raises(BadSetting, match=name):
            GAME.rules.open(1, Opening(HOST, settings, 0))
        with pytest.raises(BadSetting):
            host.send(Call("Pots", "create", {"player": HOST, "settings": values(settings)}))


def test_the_largest_settings_survive_packing(sandbox):
    twins = table(
        sandbox, funds=MAX_CHIPS - 2**40, duration=YEAR, extend=YEAR, winning_fee=10, reallocation_fee=50,
        bid_floor=2**32, bid_cap=2**40, max_reallocations=255,
    )  # fmt: skip
    twins.must(ANN, Allocate(5, twins.room.max_bid))
    twins.must(ANN, Reallocate(5, 1))
    twins.must(ANN, Reallocate(1, 5))
    twins.must(BOB, Fund(MAX_CHIPS - twins.room.ledger.held))
    assert twins.act(BOB, Fund(1)) is refusals.TableFull
    assert twins.act(BOB, Allocate(1, twins.room.min_bid)) is refusals.TableFull
    sandbox.wait(YEAR)
    twins.must(BOB, Settle())
    assert twins.agree()["owed"][ANN] > 0


def test_each_limit_refuses_its_move(sandbox):
    twins = table(sandbox, max_pots=2, max_reallocations=1)
    twins.must(ANN, Allocate(1, 100))
    assert twins.act(ANN, Reallocate(3, 2)) is refusals.NoStake
    twins.must(ANN, Reallocate(1, 2))
    assert twins.act(ANN, Allocate(1, 150)) is refusals.AlreadyAllocated
    assert twins.act(ANN, Allocate(2, 150)) is refusals.PotNotEmpty
    twins.must(ANN, Allocate(3, 150))
    assert twins.act(ANN, Allocate(4, 200)) is refusals.TooManyPots
    assert twins.act(ANN, Reallocate(2, 3)) is refusals.PotNotEmpty
    assert twins.act(ANN, Reallocate(2, 4)) is refusals.TooManyReallocations


def test_a_late_move_cannot_fall_into_the_next_round(sandbox):
    twins = table(sandbox)
    client = twins.contracts.clients[ANN]
    stale = client.room()
    sandbox.wait(3600)
    twins.must(BOB, Settle())
    with pytest.raises(refusals.RoundOver):
        client.submit(stale, Allocate(1, 100))


def test_a_table_that_does_not_exist_takes_nothing(sandbox):
    ann = sandbox.account(PEOPLE.keys[ANN])
    args = {"id": 9, "player": ANN, "round": 0, "pot": 1, "amount": 1, "source": 1, "target": 2, "rounds": []}
    for function in ("fund", "allocate", "reallocate", "settle", "claim", "collect", "standing"):
        with pytest.raises(NoSuchRoom):
            ann.send(Call("Pots", function, args))


def test_a_stranger_s_claim_pays_the_owner_once_however_often_it_names_the_round(sandbox):
    twins = table(sandbox)
    twins.must(ANN, Allocate(2, 100))
    twins.must(HOST, Allocate(2, 122))
    sandbox.wait(3600)
    twins.must(BOB, Settle())
    owed, before = twins.agree()["owed"][ANN], sandbox.connection.chips(ANN)
    claim = Call("Pots", "claim", {"id": 1, "player": ANN, "rounds": [1, 1, 2, 0, 1]})
    sandbox.account(PEOPLE.keys[BOB]).send(claim)
    assert sandbox.connection.chips(ANN) == before + owed
    with pytest.raises(NothingToClaim):
        sandbox.account(PEOPLE.keys[BOB]).send(claim)


def test_winnings_of_more_rounds_than_one_call_names_are_all_paid(sandbox):
    twins = table(sandbox, funds=0, duration=5, extend=0)
    for _ in range(66):
        twins.must(ANN, Allocate(4, 1))
        sandbox.wait(5)
        twins.must(ANN, Settle())
    assert twins.agree()["owed"][ANN] == 66
    twins.must(ANN, Claim())
    assert twins.agree()["owed"][ANN] == 0


def test_settling_costs_the_same_for_any_number_of_players(sandbox):
    costs = []
    for crowd in (1, 20):
        people, players = people_called("host", *(f"p{n}" for n in range(crowd)))
        twins = Twins(GAME, Settings(bid_cap=10), people, sandbox)
        for player in players[1:]:
            twins.must(player, Allocate(5, 10))
        sandbox.wait(3600)
        costs.append(twins.must(players[0], Settle()))
    assert costs[0] == costs[1]


@pytest.mark.parametrize("pot", [0, 6])
def test_there_are_five_pots(sandbox, pot):
    twins = table(sandbox)
    assert twins.act(ANN, Allocate(pot, 100)) is refusals.NoSuchPot
