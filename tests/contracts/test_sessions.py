import pytest

from parlour.chain.keys import Key
from parlour.core.errors import AlreadyToppedUp, NotYourPlayer, SessionExpired, SessionOverspent
from parlour.core.moves import Call
from parlour.core.types import DAY
from parlour.games.pots import GAME, Allocate, Pots, Settings
from parlour.scenarios.sandbox import PLENTY
from parlour.sdk.account import Account
from tests.support.arcades import session_of


@pytest.fixture
def owner(sandbox):
    return sandbox.account(Key(b"o" * 32))


@pytest.fixture
def session(sandbox, owner):
    key = Key(b"s" * 32)
    owner.authorize(GAME, key.address, seconds=600, allowance=250, all_rooms=True)
    return Pots(session_of(owner, key), Pots.create(owner, Settings(bid_cap=100)).id)


def test_a_session_key_plays_with_its_owner_s_chips_and_wins_for_its_owner(sandbox, owner, session):
    before = owner.chips()
    session.allocate(5, 100)
    sandbox.wait(3600)
    session.claim()
    assert owner.chips() == before - 100 + 392
    assert sandbox.connection.chips(session.account.key.address) == 0


def test_coin_that_is_sent_with_a_grant_goes_to_the_key(sandbox, owner):
    key = Key(b"s" * 32)
    sandbox.node.anvil.rpc.request("anvil_setBalance", owner.player, hex(100))
    owner.authorize(GAME, key.address, seconds=600, allowance=0, gas_money=60, all_rooms=True)
    assert (owner.gas_money(), Account(sandbox.connection, key).gas_money()) == (40, 60)


def test_an_expired_key_is_refused(sandbox, session):
    sandbox.wait(599)
    session.allocate(1, 100)
    sandbox.wait(1)
    with pytest.raises(SessionExpired):
        session.reallocate(1, 2)


def test_a_revoked_key_is_refused(owner, session):
    owner.revoke(GAME, session.account.key.address)
    with pytest.raises(NotYourPlayer):
        session.allocate(1, 100)


def test_a_key_spends_its_allowance_and_no_more(session):
    session.allocate(1, 150)
    with pytest.raises(SessionOverspent):
        session.allocate(2, 101)
    with pytest.raises(SessionOverspent):
        session.fund(101)
    with pytest.raises(SessionOverspent):
        Pots.create(session.account, Settings(funds=101))
    session.allocate(2, 100)
    with pytest.raises(SessionOverspent):  # Its fee would come out of the owner's stake.
        session.reallocate(2, 3)
    assert session._read("session", player=session.player, key=session.account.key.address)[1] == 0


def test_a_stranger_cannot_act_for_a_player(sandbox, owner, session):
    stranger = Pots(session_of(owner, Key.generate()), session.id)
    with pytest.raises(NotYourPlayer):
        stranger.submit(stranger.room(), Allocate(1, 100))


def test_a_session_key_adds_little_gas(owner, session):
    direct = Pots.create(owner, Settings(reallocation_fee=0))
    session = Pots(session.account, direct.id)
    direct.allocate(1, 100)
    direct.reallocate(1, 2)
    session.reallocate(2, 1)
    assert session.receipt.gas - direct.receipt.gas <= 3000


def test_play_chips_are_topped_up_once_a_day_from_the_first(sandbox, owner):
    Pots.create(owner)
    assert owner.top_up()
    Pots.create(owner)
    with pytest.raises(AlreadyToppedUp):
        owner.send(Call("Token", "top_up"))
    sandbox.wait(DAY)
    assert owner.top_up()
    assert owner.chips() == PLENTY
    sandbox.wait(DAY)
    assert not owner.top_up()
