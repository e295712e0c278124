"""The seats and rounds that every simultaneous game shares, played as The Commons on both sides."""

import importlib
from dataclasses import replace

import pytest

from parlour.chain.deployment import Contracts
from parlour.chain.keys import Key
from parlour.core.errors import BadSetting, CannotStop, NotAGuest, NothingToClaim, NotYourPlayer
from parlour.core.moves import Call, Opening
from parlour.core.seals import NothingToOpen, Seal
from parlour.core.simultaneous import actions as do
from parlour.core.types import DAY, YEAR
from parlour.kit import Twins
from parlour.scenarios.sandbox import Sandbox
from tests.support.packages import build_commons
from tests.support.twins import people_called

PEOPLE, (HOST, ANN, BOB, CY) = people_called("host", "ann", "bob", "cy")


@pytest.fixture(scope="module")
def commons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_commons(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield importlib.import_module("commons.game")


@pytest.fixture(scope="module")
def chain(commons):
    with Sandbox([commons.GAME]) as sandbox:
        yield sandbox


@pytest.fixture
def room_with(commons, chain):
    def make(*players, **settings):
        twins = Twins(commons.GAME, commons.Settings(**{"seats": 3} | settings), PEOPLE, chain)
        for player in players:
            twins.must(player, do.Join())
        return twins

    return make


@pytest.fixture
def send(commons, chain):
    """Calls the contract, without asking the rules first."""
    contracts = Contracts.of(commons.GAME, chain.connection.deployment.newest_edition("commons"))
    return lambda key, function, args: chain.account(key).send(Call("Commons", function, args), at=contracts)


def test_both_sides_refuse_settings_that_make_no_game(commons, send):
    for changes in [
        {"seats": 1}, {"seats": 33}, {"rounds": 0}, {"rounds": 1001}, {"round_time": 4}, {"lobby": 4},
        {"round_time": YEAR + 1}, {"lobby": YEAR + 1}, {"most": 0}, {"growth": 1001},
    ]:  # fmt: skip
        settings = replace(commons.Settings(), **changes)
        with pytest.raises(BadSetting):
            commons.GAME.rules.open(1, Opening(HOST, settings, 0))
        args = {"player": HOST, "settings": commons.GAME.contract.encode_settings(settings)}
        with pytest.raises(BadSetting):
            send(PEOPLE.keys[HOST], "create", args)


@pytest.mark.parametrize("function", ["create", "join", "leave", "begin", "stop", "seal"])
def test_nobody_acts_for_another_player(commons, send, room_with, function):
    args = {"id": room_with(HOST, ANN).room.id, "player": HOST, "round": 1, "seal": bytes(32)}
    args |= {"lock": [bytes(32)] * 6, "settings": commons.GAME.contract.encode_settings(commons.Settings())}
    with pytest.raises(NotYourPlayer):
        send(Key(b"x" * 32), function, args)


def test_a_seat_is_taken_once_by_a_guest_and_given_up_only_in_the_lobby(room_with):
    twins = room_with(ANN, BOB, guests=(HOST, ANN, BOB))
    assert twins.act(ANN, do.Join()) is do.HasASeat
    assert twins.act(CY, do.Join()) is NotAGuest
    assert twins.act(CY, do.Leave()) is do.HasNoSeat
    twins.must(ANN, do.Leave())
    for player in (HOST, ANN):
        twins.must(player, do.Join())
    twins.agree()
    assert (twins.room.players, twins.room.phase) == ([BOB, HOST, ANN], "playing")
    assert twins.act(ANN, do.Leave()) is do.SeatsClosed
    assert twins.act(CY, do.Join()) is do.SeatsClosed
    assert twins.act(CY, Seal(b"s" * 32, b"l" * 192)) is do.HasNoSeat


def test_only_the_creator_begins_early_and_only_with_two_players(room_with):
    twins = room_with(ANN)
    assert twins.act(HOST, do.Begin()) is do.CannotBegin
    twins.must(BOB, do.Join())
    assert twins.act(ANN, do.Begin()) is do.CannotBegin
    twins.must(HOST, do.Begin())
    assert twins.act(HOST, do.Begin()) is do.CannotBegin


@pytest.mark.parametrize("ending", ["it runs out", "it is stopped"])
def test_a_lobby_that_never_fills_gives_the_bank_back(room_with, ending):
    twins = room_with(ANN)
    bank = twins.room.bank
    if ending == "it runs out":
        twins.wait(DAY)
        assert twins.act(BOB, do.Join()) is do.SeatsClosed
        twins.must(CY, do.Begin())
    else:
        assert twins.act(ANN, do.Stop()) is CannotStop
        twins.must(HOST, do.Stop())
    assert twins.agree()["owed"][HOST] == bank > 0
    twins.must(HOST, do.Claim())
    assert twins.act(HOST, do.Claim()) is NothingToClaim


@pytest.mark.parametrize(("may_stop", "rounds_played"), [(True, 1), (False, 2)])
def test_a_stop_makes_this_round_the_last_only_where_the_room_says_so(
    commons, room_with, may_stop, rounds_played
):
    twins = room_with(ANN, BOB, CY, rounds=2, may_stop=may_stop)
    assert twins.act(HOST, do.Stop()) is (None if may_stop else CannotStop)
    while twins.room.phase == "playing":
        twins.must(ANN, commons.Contribute(15))
        twins.wait(30)
        twins.play_what_is_due()
    assert twins.room.totals() == {ANN: -7 * rounds_played, BOB: 8 * rounds_played, CY: 8 * rounds_played}
    assert sum(twins.agree()["owed"].values()) == twins.room.ledger.held


def test_a_lobby_has_no_round_to_settle_and_an_opening_must_open_something(commons, send, room_with):
    twins = room_with(ANN, BOB)
    assert twins.act(HOST, do.Settle()) is NothingToOpen
    twins.must(CY, do.Join())
    twins.must(ANN, commons.Contribute(1))
    twins.wait(30)
    with pytest.raises(NothingToOpen):
        send(PEOPLE.keys[BOB], "open", {"id": twins.room.id, "round": 1, "batch": []})
