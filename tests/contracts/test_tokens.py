from dataclasses import replace

import pytest

from parlour.chain.abi import artifact
from parlour.chain.keys import Key
from parlour.core.errors import BadSetting, Refusal, TokenFellShort
from parlour.core.moves import Call
from parlour.core.types import NOBODY
from parlour.embedded.deploying import deploy_edition
from parlour.games import pots, tanks, tictactoe
from parlour.sdk.account import Account
from parlour.sdk.folded_rooms import FoldedRooms
from parlour.sdk.log_sources import ChainLogs
from tests.support.contracts import Deployed


class Casino:
    """All three games on the odd token, with something owed to Ann and to Bob in each."""

    def __init__(self, sandbox, **quirks):
        self.token = Deployed(sandbox.account(Key(b"m" * 32)), "tests/support/OddToken.vy")
        old = sandbox.connection.deployment
        contracts = {"Token": self.token.address, "Beacon": old.contracts["Beacon"]}
        deployment = replace(old, contracts=contracts, editions=(), chip=10**6, play_token=False)
        for game in (pots.GAME, tanks.GAME, tictactoe.GAME):
            deployment = deploy_edition(sandbox.node, deployment, game, lambda _: Key.generate(), 1)
        self.connection = replace(
            sandbox.connection,
            deployment=deployment,
            rooms=FoldedRooms(ChainLogs(sandbox.node, deployment), deployment),
        )
        self.ann, self.bob = players = [Account(self.connection, Key(name * 32)) for name in (b"a", b"b")]
        for player in players:
            self.token.send("mint", to=player.player, amount=1000 * 10**6)
        self.behave(**quirks)
        pots.Pots.create(self.ann, pots.Settings(funds=0, winning_fee=0, bid_floor=50))
        tanks.Tanks.create(self.ann, tanks.Settings(entry_fee=10, lobby=100, fair_play=False))
        self.owing = {}
        for player in players:
            pots.Pots(player, 1).allocate(2, 50)
            tanks.Tanks(player, 1).act(tanks.Donate(10))
            match = tictactoe.TicTacToe.create(player, tictactoe.Settings((NOBODY,), reward=5, lobby=100))
            self.owing[player] = [pots.Pots(player, 1), tanks.Tanks(player, 1), match]
        sandbox.wait(3600)
        pots.Pots(self.ann, 1).settle()
        for clients in self.owing.values():
            clients[2].advance()

    def behave(self, silent=False, fee=0, blocked=NOBODY, hook=b"", declines=False):
        self.token.send("behave", silent=silent, fee=fee, blocked=blocked, hook=hook, declines=declines)

    def pay(self, player):
        for client in self.owing[player]:
            client.claim()
        assert player.chips() == 1000


@pytest.mark.parametrize("silent", [False, True])
def test_six_decimals_and_no_return_value_work(sandbox, silent):
    casino = Casino(sandbox, silent=silent)
    assert casino.token.read("balanceOf", arg0=casino.ann.player) == 930 * 10**6
    casino.pay(casino.ann)
    casino.pay(casino.bob)


def test_a_fee_on_transfer_is_refused_at_once(sandbox):
    with pytest.raises(TokenFellShort):
        Casino(sandbox, fee=1)


def test_a_blocked_player_holds_up_nobody_and_is_paid_later(sandbox):
    casino = Casino(sandbox)
    casino.behave(blocked=casino.ann.player)
    for client in casino.owing[casino.ann]:
        with pytest.raises(Refusal):
            client.claim()
    casino.pay(casino.bob)
    casino.behave()
    casino.pay(casino.ann)


def test_a_token_that_answers_no_moves_no_chip_and_cancels_no_debt(sandbox):
    casino = Casino(sandbox)
    casino.behave(declines=True)
    for client in casino.owing[casino.ann]:
        with pytest.raises(TokenFellShort):
            client.claim()
    with pytest.raises(TokenFellShort):
        pots.Pots(casino.ann, 1).fund(1)
    casino.behave()
    casino.pay(casino.ann)


def test_a_deployment_needs_a_token_and_a_chip(sandbox):
    deployer, token = sandbox.account(Key(b"d" * 32)), sandbox.connection.deployment.contracts["Token"]
    for values in ({"token": token, "chip": 0}, {"token": deployer.player, "chip": 1}):
        with pytest.raises(BadSetting):
            deployer.deploy(artifact("Pots").creation(values | {"first_id": 1, "beacon": NOBODY}))


def test_a_hook_cannot_get_back_into_a_game(sandbox):
    casino = Casino(sandbox)
    for client, other in zip(*casino.owing.values(), strict=True):
        claim = Call(
            client.game.contract.names[0], "claim", {"id": other.id, "player": other.player, "rounds": [1]}
        )
        casino.behave(hook=casino.connection.contracts().encode(claim)[1])
        client.claim()
    assert not casino.token.read("reentered")
    assert casino.ann.chips() == 1000
    casino.pay(casino.bob)
