from itertools import product
from random import Random

import pytest

from parlour.chain import abi, transactions
from parlour.chain.rpc import RpcError
from parlour.core import crowd
from parlour.core.errors import Refusal
from parlour.core.moves import Call
from parlour.core.types import WEEK, words
from parlour.games import tictactoe as do
from parlour.games.tictactoe.contracts import wire
from parlour.games.tictactoe.rules import layouts
from parlour.games.tictactoe.rules.match import WrongOpening
from tests.support import contracts
from tests.support.contracts import Deployed, shifty
from tests.support.matches import (
    ANN,
    BOB,
    CY,
    G1,
    HOST,
    LAYOUT,
    OTTO,
    PEOPLE,
    XENA,
    bidding,
    close_bids,
    play_out,
)
from tests.support.twins import people_called

SETS = wire.encode_layout(layouts.cells_of(LAYOUT))


def reply(**changes):
    return words(*(SETS | changes).values(), 1, 2, 3)


def propose(twins, player, address):
    """Returns the rule that the event names."""
    call = Call("TicTacToe", "propose", {"id": twins.room.id, "player": player, "level": address})
    receipt = twins.sandbox.account(twins.people.keys[player]).send(call)
    return abi.artifact("TicTacToe").decode_log(receipt.logs[0])[1]["fault"]


@pytest.mark.parametrize("level", [2, 3])
def test_the_two_checks_agree(sandbox, level):
    check, side, random = (
        Deployed(sandbox.account(PEOPLE.keys[ANN]), "tests/games/tictactoe/Check.vy"),
        6 * level - 3,
        Random(level),
    )
    edges = [cell for cell in product(range(side), repeat=2) if {0, side - 1} & set(cell)]
    seen = set()
    for _ in range(500):
        cells = layouts.cells_of(layouts.draw(side, random))
        assert layouts.fault(cells, side) == 0
        for _ in range(random.choice([0, 1, 1, 1, 2])):
            (r, c), mark = old = random.choice(list(cells.items()))
            near = (r + random.randint(-1, 1)) % 16, (c + random.randint(-1, 1)) % 16
            new = random.choice(
                [near, near, random.choice(edges), (random.randrange(16), random.randrange(16))]
            )
            other = random.choice([cell for cell, held in cells.items() if held == mark])
            if random.random() < 0.8:
                del cells[random.choice([old[0], other])]
            if random.random() < 0.9:
                cells[new] = mark
        layout = wire.encode_layout(cells) | {"hashes": [bytes(32)] * 3}
        seen.add(fault := layouts.fault(cells, side))
        assert check.read("fault", layout=layout, level=level) == fault, layouts.rows_of(cells, 16)
    assert seen == set(range(7))


def test_a_bad_contract_can_do_no_worse_than_be_slashed(sandbox):
    cases = [
        (contracts.REVERT, reply(), 7), (contracts.BURN, reply(), 7), (contracts.WRITE, reply(), 7),
        (contracts.FLOOD, b"", 7), (contracts.ANSWER, reply() + b"\0", 7), (contracts.ANSWER, reply()[:-1], 7),
        (contracts.ANSWER, reply(o=SETS["x"]), 6), (contracts.ANSWER, reply(covered=SETS["o"]), 6),
        (contracts.ANSWER, reply(x=SETS["x"] | 1 << 9), 6), (contracts.ANSWER, reply(x=2**256 - 1, o=0, covered=0), 6),
    ]  # fmt: skip
    people, _ = people_called(*PEOPLE.names.values())
    bidders = [people.address(f"b{n}") for n in range(len(cases))]
    twins = bidding(sandbox, people=people)
    for bidder, (manner, answer, fault) in zip(bidders, cases, strict=True):
        assert (
            propose(twins, bidder, shifty(sandbox.account(people.keys[bidder]), manner, answer).address)
            == fault
        )
    assert propose(twins, ANN, BOB) == 7
    assert propose(twins, BOB, sandbox.connection.deployment.contracts["TicTacToe"]) == 7
    sandbox.wait(120)
    twins.contracts.host.advance()
    assert twins.contracts.report()["owed"][HOST] == twins.contracts.host.view()["owed"][HOST] == 120
    assert twins.contracts.report()["level"] == 2


def test_what_was_checked_is_what_is_played(sandbox):
    twins = bidding(sandbox)
    level = shifty(sandbox.account(PEOPLE.keys[ANN]), reply=reply())
    with pytest.raises(crowd.NotTheAuthor):
        propose(twins, BOB, level.address)
    twins.contracts.clients[ANN].act(do.Propose(contract=level.address))
    level.send("teach", author=ANN, manner=contracts.BURN, reply=b"")
    sandbox.wait(120)
    twins.contracts.host.advance()
    assert twins.contracts.report()["board"][0] == "...X..O.?"


def test_an_honest_proposal_is_never_slashed_for_want_of_gas(sandbox):
    twins, ann = bidding(sandbox), sandbox.account(PEOPLE.keys[ANN])
    level = shifty(ann, contracts.DAWDLE, reply())
    to, data = sandbox.connection.contracts().encode(
        Call("TicTacToe", "propose", {"id": 1, "player": ANN, "level": level.address})
    )
    call = {"from": ANN, "to": to, "data": "0x" + data.hex()}
    estimate = int(sandbox.node.request("eth_estimateGas", call), 16)
    for gas in range(30_000, estimate - 20_000, 10_000):
        with pytest.raises(RpcError):
            sandbox.node.request("eth_call", call | {"gas": hex(gas)})
    with pytest.raises(RpcError) as refused:
        sandbox.node.request("eth_call", call | {"gas": hex(200_000)})
    assert isinstance(abi.refusal(refused.value.data), crowd.TooLittleGas)
    terms = {
        "chain_id": sandbox.node.chain_id,
        "nonce": sandbox.node.journal.nonce(ANN),
        "fees": transactions.Fees(),
    }
    sandbox.node.sequencer.submit(
        transactions.sign(ann.key, gas=estimate, to=to, data=data, **terms)
    ).result()
    assert list(twins.contracts.host.room().contest().proposals) == [ANN]


def test_a_client_sends_an_invalid_layout_only_when_told_to(sandbox):
    twins = bidding(sandbox)
    ann, touching = twins.contracts.clients[ANN], ("..X...O.*", *LAYOUT[1:])
    with pytest.raises(Refusal, match=r"No two X may touch.*0,2 1,1"):
        ann.propose(touching)
    with pytest.raises(Refusal, match="must answer"):
        ann.act(do.Propose(contract=BOB))
    ann.propose(touching, force=True)
    assert ann.view()["contests"][0]["stakes"] == {ANN: "slashed"}


def test_a_wrong_opening_is_refused(sandbox):
    twins = bidding(sandbox)
    twins.must(ANN, do.Propose(LAYOUT))
    close_bids(twins)
    play_out(twins, [(1, 2)])
    ann = twins.contracts.clients[ANN]
    right = ann._opening(ann.room(), do.Reveal())
    for wrong in (do.Reveal("star", right.salt), do.Reveal("bomb", "0x" + "0" * 64)):
        with pytest.raises(WrongOpening):
            twins.contracts.clients[BOB].act(wrong)
    twins.must(BOB, right)
    assert twins.agree()["results"] == ["X", "O"]


def test_roles_are_apart_and_the_seventeenth_proposal_is_refused(sandbox):
    people, _ = people_called(*PEOPLE.names.values())
    bidders = [people.address(f"b{n}") for n in range(16)]
    twins = bidding(sandbox, level=3, people=people)
    layout = layouts.draw(15, Random(1))
    for player in (XENA, OTTO, G1):
        assert twins.act(player, do.Propose(layout)) is crowd.OneRoleEach
    for bidder in bidders:
        twins.must(bidder, do.Propose(layout))
    assert twins.act(CY, do.Propose(layout)) is crowd.TooManyProposals
    close_bids(twins)
    assert twins.act(G1, do.Vote(CY)) is crowd.NoSuchProposal
    twins.must(G1, do.Vote(bidders[-1]))
    close_bids(twins)
    assert [twins.agree()["owed"][bidder] for bidder in (bidders[0], bidders[-1])] == [10, 0]


def test_a_week_after_the_call_the_earlier_bidder_is_chosen(sandbox):
    twins = bidding(sandbox)
    for bidder in (ANN, BOB):
        twins.must(bidder, do.Propose(LAYOUT))
    close_bids(twins)
    twins.must(ANN, do.Call("tails"))
    sandbox.wait(WEEK)
    twins.must(BOB, do.Advance(), draw=2)
    assert (twins.room.staked, twins.agree()["owed"][BOB]) == (ANN, 10)


def test_a_line_does_not_wrap_round_the_edge(sandbox):
    twins = bidding(sandbox, level=3, lines=(3, 5, 3))
    close_bids(twins)
    play_out(twins, [(0, 13), (12, 0), (0, 14), (13, 14), (1, 0), (14, 13)])
    assert twins.agree()["phase"] == "playing"
