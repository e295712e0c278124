from dataclasses import replace
from random import Random

import pytest

from parlour.chain import transactions
from parlour.chain.curve import P, Q, add, multiply
from parlour.chain.deployment import Contracts
from parlour.core.errors import ParlourError
from parlour.core.moves import Call, Move, Opening
from parlour.games import tanks as do
from parlour.games.tanks import GAME, Settings
from parlour.games.tanks.rules import refusals
from parlour.games.tanks.secret import prover
from parlour.games.tanks.secret.prover import H, Kind
from parlour.games.tanks.secret.vault import Vault
from parlour.kit import Twins
from parlour.scenarios.sandbox import Sandbox
from tests.support.battles import ANN, BOB, CY, DI, HOST, PEOPLE, battle

MERGE = Kind.MERGE_AND_TRANSFER


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox([GAME]) as sandbox:
        yield sandbox


def contracts_of(sandbox):
    return Contracts.of(GAME, sandbox.connection.deployment.newest_edition("tanks"))


class Forger:
    """Ann, with 7 sealed points, a prover and no scruples."""

    def __init__(self, sandbox, **settings):
        self.twins = battle(sandbox, secret=True, **settings)
        self.twins.must(ANN, do.Give(BOB, points=3))
        self.id, self.account = self.twins.room.id, sandbox.account(PEOPLE.keys[ANN])
        self.vault = Vault(self.account, self.id, contracts_of(sandbox))

    def proof(self, amount=2, balance=5, slots=(BOB, CY, DI), secret=None, **changes):
        statement = replace(self.vault.statement(MERGE, 0, 0, slots, BOB), **changes)
        return prover.prove(statement, secret or self.vault.secret, amount, balance)

    def call(self, proof, **changes):
        args = {
            "id": self.id,
            "player": ANN,
            "merge": True,
            "deposit": 0,
            "withdraw": 0,
            "slots": (BOB, CY, DI),
        }
        return Call("Vault", "transfer", args | {"proof": proof} | changes)

    def refused(self, proof, kind=refusals.BadProof, **changes):
        with pytest.raises(kind):
            self.account.send(self.call(proof, **changes))


@pytest.fixture
def ann(sandbox):
    return Forger(sandbox)


def test_an_honest_proof_is_accepted_once(ann):
    proof = ann.proof()
    assert ann.account.send(ann.call(proof)).gas <= 1_200_000
    ann.refused(proof)
    assert [tank["points"] for tank in ann.twins.contracts.report()["tanks"].values()] == [5, 15, 10, 10]


def test_balance_catches_overspending_and_a_wrong_key(ann):
    ann.refused(ann.proof(amount=8, balance=0))
    ann.refused(ann.proof(amount=2, balance=6))
    ann.refused(ann.proof(0, 0, (), withdraw=8), withdraw=8, slots=())
    ann.refused(ann.proof(0, 0, (), withdraw=11), refusals.BadPool, withdraw=11, slots=())
    ann.refused(ann.proof(0, 15, (), deposit=8), refusals.TooFewPoints, deposit=8, slots=())
    ann.refused(ann.proof(secret=ann.vault.secret + 1))


def test_or_catches_a_negative_gift_and_a_negative_balance(ann, monkeypatch):
    def in_bits(self, value, bits):
        """Hides the whole value in the last bit, so that only that bit's OR is false."""
        blinds = [prover._random() for _ in range(bits)]
        total, total_blind = (0, 0), 0
        for bit, blind in zip([0] * (bits - 1) + [value], blinds, strict=True):
            commitment = prover._sum((prover.G, bit), (H, blind))
            self.either(commitment, prover.G, bit != 0, blind)
            total, total_blind = add(add(total, total), commitment), 2 * total_blind + blind
        return total, total_blind

    monkeypatch.setattr(prover._Proof, "in_bits", in_bits)
    ann.refused(ann.proof(amount=-1, balance=8))
    ann.refused(ann.proof(amount=8, balance=-1))


@pytest.mark.parametrize("victim", [BOB, ANN])
def test_handle_catches_a_ciphertext_that_cannot_be_opened(ann, monkeypatch, victim):
    honest = prover._Proof.handle

    def handle(self, tank, key, c, value, blind):
        honest(self, tank, key, c, value, blind + (tank == victim))

    monkeypatch.setattr(prover._Proof, "handle", handle)
    ann.refused(ann.proof())


def test_a_proof_cannot_be_moved(ann):
    for change in (
        {"tank": BOB},
        {"game": ann.id + 1},
        {"contract": HOST},
        {"chain_id": 1},
        {"nonce": 0},
        {"kind": 0},
    ):
        ann.refused(ann.proof(**change))
    twin = Forger(ann.twins.sandbox)
    twin.refused(ann.proof())
    with pytest.raises(refusals.BadProof):
        ann.twins.sandbox.account(PEOPLE.keys[BOB]).send(
            ann.call(ann.proof(slots=(CY, DI)), player=BOB, slots=(CY, DI))
        )


def test_no_word_of_a_proof_can_be_changed(ann):
    proof, read = ann.proof(), ann.account.connection
    to, _ = read.contracts().encode(ann.call(proof))

    def run(words):
        data = read.contracts().encode(ann.call(words))[1]
        read.rpc.request("eth_call", {"from": ANN, "to": to, "data": "0x" + data.hex()}, "latest")

    run(proof)
    for n, word in enumerate(proof):
        for changed in (word ^ 1, word + Q, word + P):
            with pytest.raises(ParlourError):
                run([*proof[:n], changed, *proof[n + 1 :]])
    for words in ([], proof[:-1], [*proof, 0]):
        ann.refused(words)


def test_slots_are_living_tanks_in_range_and_in_order(sandbox):
    ann = Forger(sandbox, loot=0)
    for slots, refusal in [
        ((CY, BOB), refusals.BadProof),
        ((BOB, BOB), refusals.BadProof),
        ((ANN,), refusals.NotYourself),
    ]:
        ann.refused(ann.proof(slots=slots), refusal, slots=slots)
    ann.twins.must(BOB, do.Shoot(DI, 3))
    ann.refused(ann.proof(), refusals.TargetIsDead)
    far = battle(sandbox, secret=True, size=40, range=1)
    with pytest.raises(refusals.OutOfRange):
        Vault(ann.account, far.room.id, contracts_of(sandbox)).transfer(
            deposit=1, slots=[BOB], to=BOB, amount=1
        )


def test_the_dead_surrender_everything_along_the_chain_of_killers(ann):
    clients, room = ann.twins.contracts.clients, ann.twins.room
    clients[CY].shoot(ANN, 3)
    clients[DI].shoot(CY, 3)
    for player, action in ((ANN, do.Vote(BOB)), (BOB, do.Give(ANN, hearts=1))):
        with pytest.raises(refusals.MustSurrender):
            clients[player].submit_plain(room, action)
    whole = ann.vault.statement(Kind.SURRENDER, 0, 0, [DI], DI)
    partial = [
        (replace(whole, bits=(4, 4)), 4, 3),
        (whole, 4, 0),
        (ann.vault.statement(Kind.SURRENDER, 0, 0, [BOB], BOB), 7, 0),
    ]
    for statement, amount, kept in partial:
        proof = prover.prove(statement, ann.vault.secret, amount, kept)
        with pytest.raises(refusals.BadProof):
            ann.account.send(Call("Vault", "surrender", {"id": ann.id, "player": ANN, "proof": proof}))
    clients[ANN].vote(BOB)
    assert clients[DI].view()["tanks"][DI]["points"] == 7 + 7 + 7
    with pytest.raises(refusals.NothingToSurrender):
        clients[ANN].submit_plain(room, do.Surrender())


def test_gifts_cannot_freeze_a_tank(ann, monkeypatch):
    send, bob = ann.account.send, ann.twins.contracts.clients[BOB]

    def send_just_too_late(call, **options):
        if call.function == "transfer":
            bob.give(ANN, points=1)
        return send(call, **options)

    monkeypatch.setattr(ann.account, "send", send_just_too_late)
    ann.twins.contracts.clients[ANN].give(CY, points=7)
    assert [tank["points"] for tank in ann.twins.contracts.report()["tanks"].values()] == [2, 11, 17, 10]


def test_a_key_must_be_a_canonical_point_and_an_open_gift_is_refused(sandbox):
    twins, (x, y) = Twins(GAME, Settings(secret=True), PEOPLE, sandbox), multiply(H, 5)
    for key in ((0, 0), (x, y + 1), (x + P, y)):
        with pytest.raises(refusals.BadKey):
            sandbox.account(PEOPLE.keys[ANN]).send(
                Call("Tanks", "join", {"id": twins.room.id, "player": ANN, "proof": [], "key": key})
            )
    twins = battle(sandbox, secret=True)
    with pytest.raises(refusals.GiftsAreSecret):
        twins.contracts.clients[ANN].submit_plain(twins.room, do.Give(BOB, points=1))
    assert battle(sandbox).act(ANN, do.Bluff()) is refusals.NotSecret


def test_only_a_secret_game_that_is_being_played_has_an_inbox_to_collect(sandbox):
    for twins, refusal in (
        (battle(sandbox), refusals.NotSecret),
        (Twins(GAME, Settings(secret=True), PEOPLE, sandbox), refusals.NotPlaying),
    ):
        with pytest.raises(refusal):
            sandbox.account(PEOPLE.keys[ANN]).send(
                Call("Vault", "collect", {"id": twins.room.id, "player": ANN})
            )


def test_a_bluff_looks_like_a_gift_to_any_neighbour(sandbox):
    shapes = set()
    for action in (do.Bluff(), do.Give(BOB, points=1), do.Give(CY, points=10), do.Give(DI, points=4)):
        twins = battle(sandbox, secret=True)
        twins.must(ANN, action)
        receipt = twins.contracts.clients[ANN].receipt
        data = transactions.decode(sandbox.node.journal.raw(receipt.hash)).data
        small = tuple(
            word for n in range(36, len(data), 32) if (word := int.from_bytes(data[n : n + 32])) < 2**160
        )
        public = GAME.view(sandbox.connection.rooms.room(GAME, twins.room.id), twins.now)
        points = tuple(tank["points"] for tank in public["tanks"].values())
        shapes.add(
            (len(data), small, tuple(len(log["data"]) for log in receipt.logs), points, public["pool"])
        )
    assert len(shapes) == 1


@pytest.mark.parametrize("loot", [0, 100])
def test_random_play_gives_the_balances_of_the_open_game(sandbox, loot):
    twins, random = battle(sandbox, secret=True, loot=loot, points=4, hearts=2), Random(loot)
    open_game = GAME.rules.open(
        twins.room.id, Opening(HOST, replace(twins.room.settings, secret=False), twins.now)
    )
    for player, action in [*((each, do.Join()) for each in (ANN, BOB, CY, DI)), (HOST, do.Start())]:
        GAME.rules.play(open_game, Move(player, action, twins.now, 1))
    for _ in range(30):
        player = random.choice((ANN, BOB, CY, DI))
        legal = [
            a for a in GAME.legal(open_game, player, twins.now) if not isinstance(a, do.SignTruce | do.Claim)
        ]
        if not legal or random.random() < 0.15:
            sandbox.wait(100)
            continue
        (action,) = random.choices(legal, [4 if getattr(each, "points", 0) else 1 for each in legal])
        GAME.rules.play(open_game, Move(player, action, twins.now))
        twins.must(player, action)
        assert twins.agree()["tanks"] == GAME.view(open_game, twins.now)["tanks"]
