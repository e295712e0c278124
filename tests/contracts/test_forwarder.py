from dataclasses import replace
from importlib.resources import files

import pytest
from eth_account import Account as Wallet

from parlour.chain import forwarder
from parlour.chain.abi import artifact
from parlour.chain.deployment import Contracts
from parlour.chain.keys import Key
from parlour.chain.sending.steps import follow
from parlour.chain.signed_moves import SignedMove, call_to_play_batch, fates_in
from parlour.core.errors import MoveExpired, NotAsSigned, NotYourPlayer, Refusal, TooLittleGas, WrongNonce
from parlour.core.game.plan import plan_opening
from parlour.core.moves import Call, Opening
from parlour.core.types import NOBODY, checksum
from parlour.games import pots
from tests.support.contracts import Deployed
from tests.support.signed import Relay

ANN, BOB = Key(b"a" * 32), Key(b"b" * 32)


class Table:
    def __init__(self, sandbox):
        sandbox.add_the_forwarder()
        self.sandbox, self.sender = sandbox, Relay(sandbox).sender
        self.client, self.other = (
            pots.Pots.create(sandbox.account(key), pots.Settings(funds=1)) for key in (ANN, BOB)
        )
        self.contracts = Contracts.of(pots.GAME, sandbox.connection.deployment.newest_edition("pots"))

    def funding(self, key, amount=5, player=None, id=1, **changes):
        to, data = self.contracts.encode(
            Call("Pots", "fund", {"id": id, "player": player or key.address, "amount": amount})
        )
        move = SignedMove(
            chain_id=31337,
            signer=key.address,
            to=to,
            room=id,
            data=data,
            gas=200_000,
            nonce=0,
            deadline=self.sandbox.node.now() + 60,
        )
        return replace(move, **changes).signed_by(key)

    def batch(self, *moves):
        fates = fates_in(self.sender.send(forwarder.ADDRESS, call_to_play_batch(list(moves))), list(moves))
        return [fate.state if fate.receipt else type(Refusal.with_code(fate.code)) for fate in fates]

    def in_a_batch(self, move):
        """A forgery's digest is not the one that the contract logs."""
        receipt = self.sender.send(forwarder.ADDRESS, call_to_play_batch([move]))
        name, args = artifact("Forwarder").decode_log(receipt.logs[-1]) or ("", {})
        return type(Refusal.with_code(args["code"])) if name == "Failed" else "played"

    def alone(self, move):
        try:
            self.sender.send(forwarder.ADDRESS, move.call_to_play())
        except Refusal as refusal:
            return type(refusal)
        return "played"

    def funded(self):
        return self.client.room().pool + self.other.room().pool - 2


@pytest.fixture
def table(sandbox):
    return Table(sandbox)


def test_the_forwarder_s_address_follows_from_its_code():
    assert forwarder.address_of_the_built_code() == forwarder.ADDRESS
    assert forwarder.ADDRESS in (files("parlour") / "contracts/forwarded.vy").read_text()


def test_nobody_can_play_as_the_forwarder(table):
    assert table.alone(table.funding(ANN, player=forwarder.ADDRESS)) is NotYourPlayer


def test_a_signed_transfer_of_play_chips_debits_its_signer(table):
    connection = table.sandbox.connection
    before = [connection.chips(key.address) for key in (ANN, BOB)]
    to, data = connection.contracts().encode(
        Call("Token", "transfer", {"to": BOB.address, "amount": 7 * connection.deployment.chip})
    )
    assert table.alone(table.funding(ANN, to=to, data=data, room=0)) == "played"
    assert [connection.chips(key.address) for key in (ANN, BOB)] == [before[0] - 7, before[1] + 7]


def test_a_move_is_signed_as_any_wallet_signs_typed_data(table):
    move = table.funding(ANN)
    kinds = "address signer,address to,uint256 room,bytes data,uint256 gas,uint256 nonce,uint256 deadline"
    fields = [dict(zip(("type", "name"), each.split(), strict=True)) for each in kinds.split(",")]
    domain = {
        "name": "Parlour moves",
        "version": "1",
        "chainId": 31337,
        "verifyingContract": forwarder.ADDRESS,
    }
    message = {field["name"]: getattr(move, field["name"]) for field in fields}
    assert Wallet.sign_typed_data(ANN.secret, domain, {"Move": fields}, message).signature == move.signature


@pytest.mark.parametrize("way", ["alone", "in a batch"])
def test_a_move_that_is_replayed_altered_expired_or_meant_for_another_place_is_refused(table, way):
    def send(move):
        return table.alone(move) if way == "alone" else table.in_a_batch(move)

    move, deployment = table.funding(ANN), table.sandbox.connection.deployment
    forgeries = [
        replace(move, data=table.funding(ANN, 500).data),
        replace(move, data=table.funding(ANN, id=2).data, room=2),
        replace(move, room=0),
        replace(move, gas=move.gas - 1),
        replace(move, deadline=move.deadline + 1),
        replace(move, nonce=1),
        replace(move, signer=BOB.address),
        replace(move, signer=NOBODY, signature=bytes(65)),
        replace(move, to=deployment.contracts["Tanks"]),
        replace(
            table.funding(ANN, to=checksum("0x" + "e" * 40)), to=move.to
        ),  # Each edition has its own address.
        table.funding(ANN, chain_id=1),
        table.funding(ANN, room=2),
    ]
    assert [send(each) for each in forgeries] == [NotAsSigned] * len(forgeries)
    assert send(table.funding(ANN, nonce=1)) == WrongNonce
    assert send(table.funding(BOB, player=ANN.address)) == NotYourPlayer
    assert table.funded() == 0

    assert [send(move), send(move)] == ["played", WrongNonce]
    late = table.funding(ANN, nonce=1)
    table.sandbox.wait(61)
    assert (send(late), table.funded()) == (MoveExpired, 5)


def test_a_refused_move_fails_alone_and_is_not_used_up(table):
    too_soon = table.funding(BOB, player=ANN.address)
    assert table.batch(too_soon, table.funding(ANN, 7)) == [NotYourPlayer, "played"]
    table.client.account.authorize(pots.GAME, BOB.address, seconds=60, allowance=5, all_rooms=True)
    assert (table.batch(too_soon), table.funded()) == (["played"], 12)


def test_each_room_that_a_batch_creates_is_told_to_its_own_creator(table):
    def creating(key):
        room = pots.GAME.rules.open(0, Opening(key.address, pots.Settings(), 0))
        return table.funding(
            key, room=0, gas=400_000, data=table.contracts.encode(plan_opening(pots.GAME, room, 2))[1]
        )

    moves = [creating(BOB), table.funding(ANN), replace(creating(ANN), nonce=1).signed_by(ANN)]
    fates = fates_in(table.sender.send(forwarder.ADDRESS, call_to_play_batch([*moves, moves[0]])), moves)
    logs = [[log for log in fate.receipt.logs if checksum(log["address"]) == moves[0].to] for fate in fates]
    assert [{int(log["topics"][1], 16) for log in each} for each in logs] == [{3}, set(), {4}]


@pytest.mark.parametrize("way", ["alone", "in a batch"])
def test_no_amount_of_gas_makes_a_move_fail_or_uses_it_up(table, way):
    move = table.funding(ANN)
    data = move.call_to_play() if way == "alone" else call_to_play_batch([move])
    for gas in range(30_000, 400_000, 7_000):
        sent = table.sender.sign(forwarder.ADDRESS, data, gas=gas)
        if follow(sent) == "played":
            break
    assert gas > move.gas
    assert (fates_in(sent.receipt, [move])[0].state, table.funded()) == ("played", 5)
    assert table.alone(table.funding(ANN, nonce=1, gas=2**24 - 1)) == TooLittleGas


def test_a_batch_may_begin_with_a_call_that_has_no_arguments(table):
    token, newcomer = table.sandbox.connection.deployment.contracts["Token"], Key(b"n" * 32)
    top_up = table.funding(newcomer, to=token, room=0, data=artifact("Token").encode("top_up", {}))
    assert table.batch(top_up, table.funding(ANN)) == ["played", "played"]
    assert table.sandbox.connection.chips(newcomer.address) > 0


def test_a_smart_wallet_signs_for_itself(table):
    factory = Deployed(table.client.account, "tests/support/SmartWallet.vy")
    wallet = checksum(factory.read("make", owner=ANN.address))
    factory.send("make", owner=ANN.address)
    token = table.sandbox.connection.deployment.contracts["Token"]
    top_up = {"signer": wallet, "to": token, "room": 0, "data": artifact("Token").encode("top_up", {})}
    assert table.alone(table.funding(BOB, **top_up)) == NotAsSigned
    assert table.alone(table.funding(ANN, **top_up)) == "played"
    assert table.sandbox.connection.chips(wallet) > 0
