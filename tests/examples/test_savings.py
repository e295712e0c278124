import os
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour import Refusal
from parlour.core.types import words
from parlour.kit import DAY, NOBODY, Playground
from tests.support.contracts import ANSWER, BURN, FLOOD, REVERT, WRITE, Deployed, shifty

STAKE, CAPS, ROUNDING = 10, (5000, 5000, 2000), 100
SAVERS, HONEST, HOSTILE = ["ann", "bob"], ["cy"], ["mal", "vic"]
SOUND = [words(5000, 5000, 0), words(0, 3000, 2000), words(0, 0, 0)]
UNSOUND = [words(5001, 0, 0), words(5000, 5000, 1), words(0, 0, 2**256 - 1), words(1, 1), b""]
amounts = st.one_of(st.integers(0, 20), st.integers(0, 10**24))


class Savings(Deployed):
    def __init__(self, chain, lender="examples/savings/Lender.vy"):
        self.chain, host = chain, chain.player("host")
        self.governors = [chain.player(f"governor {n}") for n in range(3)]
        self.lenders = [Deployed(host, lender, asset=chain.token.address) for _ in CAPS]
        for each in self.lenders:
            chain.token.send("approve", spender=each.address, amount=2**200)
            each.send("deposit", assets=10**25, receiver=host.player)
        super().__init__(
            host,
            "examples/savings/Savings.vy",
            asset=chain.token.address,
            vaults=[each.address for each in self.lenders],
            caps=CAPS,
            chip=chain.chip,
            governors=[each.player for each in self.governors],
            stake=STAKE,
            treasury=host.player,
        )
        for name in (*SAVERS, *HONEST, *HOSTILE):
            chain.token.send("approve", chain.player(name), spender=self.address, amount=2**200)

    def do(self, name, function, **args):
        """Returns the change in the player's assets, and in their shares."""
        account = self.chain.player(name)
        before = self.holdings(name)
        self.send(function, account, receiver=account.player, owner=account.player, **args)
        return [now - then for now, then in zip(self.holdings(name), before, strict=True)]

    def holdings(self, name):
        return [
            token.read("balanceOf", arg0=self.chain.player(name).player) for token in (self.chain.token, self)
        ]

    def worth(self, name):
        return self.read("previewRedeem", shares=self.holdings(name)[1])

    def put_to_work(self, name, reply):
        strategy = shifty(self.chain.player(name), reply=reply)
        self.send("propose", strategy.account, strategy=strategy.address)
        self.chain.wait(DAY)
        self.send("advance")
        for governor in self.governors:
            self.send("vote", governor, bidder=strategy.account.player)
        self.chain.wait(2 * DAY)
        self.send("install")
        self.send("rebalance")
        return strategy

    def earn(self, lender, assets):
        self.chain.token.send("transfer", to=self.lenders[lender].address, amount=assets)


class Crowds(RuleBasedStateMachine):
    """Governor 0 votes for hostile bidders. A hostile strategy behaves until it is told not to."""

    def __init__(self):
        super().__init__()
        self.chain = Playground()
        self.vault = Savings(self.chain)
        self.strategies, self.open_bids, self.approved = [], [], set()
        self.staked = self.donated = 0
        self.floor = Counter()

    @initialize(assets=amounts, has_a_strategy=st.booleans())
    def begin(self, assets, has_a_strategy):
        self.deposit("ann", assets)
        if has_a_strategy:
            self.strategies.append(self.vault.put_to_work("mal", SOUND[0]))
            self.approved.add(self.strategies[0].account.player)
            self.staked += STAKE
            self.allow_for_rounding()

    def allow_for_rounding(self):
        self.floor.subtract(dict.fromkeys(SAVERS, ROUNDING))

    @rule(name=st.sampled_from(SAVERS), assets=amounts)
    def deposit(self, name, assets):
        self.vault.do(name, "deposit", assets=assets)
        self.floor[name] += assets - 2

    @rule(name=st.sampled_from(SAVERS), percent=st.sampled_from([100, 100, 33]))
    def leave(self, name, percent):
        held = self.vault.holdings(name)[1]
        assert self.vault.read("maxRedeem", owner=self.chain.player(name).player) == held
        self.floor[name] -= self.vault.do(name, "redeem", shares=held * percent // 100)[0]
        self.allow_for_rounding()

    @rule(lender=st.integers(0, 2), assets=amounts)
    def earn(self, lender, assets):
        self.vault.earn(lender, assets // 10)

    @rule(assets=amounts)
    def donate(self, assets):
        self.chain.token.send("transfer", to=self.vault.address, amount=assets)
        self.donated += assets

    @rule(
        bids=st.dictionaries(
            st.sampled_from(HONEST + HOSTILE), st.sampled_from(SOUND * 3 + UNSOUND), min_size=1
        ),
        votes=st.tuples(
            st.sampled_from(HOSTILE), *[st.sampled_from([*HONEST, *HONEST, "mal", "none", "absent"])] * 2
        ),
    )
    def hold_a_contest(self, bids, votes):
        self.chain.wait(2 * DAY)
        for function in ("install", "advance"):
            with suppress(Refusal):
                self.vault.send(function)
        for name, reply in bids.items():
            strategy = shifty(self.chain.player(name), reply=reply)
            self.vault.send("propose", strategy.account, strategy=strategy.address)
            self.strategies.append(strategy)
            self.staked += STAKE
        self.chain.wait(DAY)
        self.vault.send("advance")
        for n, (governor, name) in enumerate(zip(self.vault.governors, votes, strict=True)):
            bidder = NOBODY if name == "none" else self.chain.player(name).player
            with suppress(Refusal):
                self.vault.send("vote", governor, bidder=bidder)
                self.approved |= {bidder} if n else set()
        self.chain.wait(DAY)
        with suppress(Refusal):
            self.vault.send("advance")
        if self.vault.read("incoming", arg0=0)["bidder"] == NOBODY:
            self.chain.wait(DAY)

    @rule(
        data=st.data(),
        manner=st.sampled_from([ANSWER, ANSWER, REVERT, BURN, WRITE, FLOOD]),
        reply=st.sampled_from(SOUND + UNSOUND),
    )
    def turn_coat(self, data, manner, reply):
        if self.strategies:
            strategy = data.draw(st.sampled_from(self.strategies))
            strategy.send("teach", author=strategy.account.player, manner=manner, reply=reply)

    @rule(
        function=st.sampled_from(["rebalance", "rebalance", "install", "retire", "claim"]),
        name=st.sampled_from([*HONEST, *HOSTILE, "host"]),
    )
    def poke(self, function, name):
        self.chain.wait(DAY)
        with suppress(Refusal):
            paid = self.vault.do(name, function)[0]
            self.staked -= paid // self.chain.chip
            self.allow_for_rounding()

    @invariant()
    def no_depositor_loses_and_each_could_leave(self):
        for name in SAVERS:
            player, worth = self.chain.player(name).player, self.vault.worth(name)
            assert worth >= self.floor[name]
            self.floor[name] = worth - 2
            data = self.vault.artifact.encode(
                "withdraw", {"assets": worth, "receiver": player, "owner": player}
            )
            self.chain.node.request(
                "eth_call", {"from": player, "to": self.vault.address, "data": "0x" + data.hex()}
            )

    @invariant()
    def every_stake_is_accounted_for(self):
        read = self.vault.read
        owed = sum(
            read("owed", arg0=0, arg1=self.chain.player(name).player) for name in (*HONEST, *HOSTILE, "host")
        )
        in_office = {
            read(office, arg0=0)["code"]: read(office, arg0=0)["bidder"] for office in ("serving", "incoming")
        }
        in_office.pop(NOBODY, None)
        assert self.staked == owed + STAKE * len(in_office)
        assert self.approved.issuperset(in_office.values()), "the bad governor alone installed one"
        held = self.chain.token.read("balanceOf", arg0=self.vault.address)
        assert held == read("idle") + self.donated + self.staked * self.chain.chip

    def teardown(self):
        self.chain.node.close()


TestCrowds = Crowds.TestCase
TestCrowds.settings = settings(
    max_examples=6 * int(os.environ.get("PARLOUR_DEPTH", 1)), stateful_step_count=20
)


@pytest.fixture(scope="module")
def earning():
    with Playground() as chain:
        vault = Savings(chain)
        vault.do("bob", "deposit", assets=10**21 + 7)
        vault.put_to_work("cy", SOUND[0])
        yield vault


@pytest.fixture
def vault():
    with Playground() as chain:
        yield Savings(chain)


@settings(max_examples=15)
@given(amount=amounts, interest=amounts)
def test_previews_are_exact_and_no_round_trip_gains(earning, amount, interest):
    earning.earn(0, interest // 1000)

    def preview(function, **args):
        return earning.read(f"preview{function}", **args)

    shares = preview("Deposit", assets=amount)
    assert earning.do("ann", "deposit", assets=amount) == [-amount, shares]
    assert preview("Withdraw", assets=amount) >= shares
    assets = preview("Redeem", shares=shares)
    assert earning.do("ann", "redeem", shares=shares) == [assets, -shares] and assets <= amount

    assets = preview("Mint", shares=amount)
    assert earning.do("ann", "mint", shares=amount) == [-assets, amount]
    back = preview("Redeem", shares=amount)
    shares = preview("Withdraw", assets=back)
    assert (
        earning.do("ann", "withdraw", assets=back) == [back, -shares] and back <= assets and shares <= amount
    )
    assert preview("Deposit", assets=back) <= shares


def test_a_donation_robs_no_first_depositor(vault):
    vault.do("mal", "deposit", assets=1)
    vault.chain.token.send("transfer", vault.chain.player("mal"), to=vault.address, amount=10**24)
    vault.lenders[0].send("transfer", to=vault.address, amount=10**24)
    vault.do("ann", "deposit", assets=1000)
    assert (vault.worth("ann"), vault.worth("mal")) == (1000, 1)


def test_the_author_earns_a_tenth_of_the_yield_and_is_slashed_for_passing_a_cap(vault):
    vault.do("ann", "deposit", assets=10**22)
    strategy = vault.put_to_work("mal", SOUND[0])
    with pytest.raises(Refusal):
        vault.send("rebalance")
    vault.earn(0, 10**24)
    gain, invested = vault.read("totalAssets") - 10**22, vault.read("invested")
    strategy.send("teach", author=strategy.account.player, manner=ANSWER, reply=UNSOUND[0])
    vault.send("rebalance")
    assert (
        abs(vault.worth("mal") - gain // 10) <= 2 and abs(vault.worth("ann") - 10**22 - gain * 9 // 10) <= 2
    )
    assert (vault.read("invested"), vault.read("owed", arg0=0, arg1=vault.account.player)) == (
        invested,
        STAKE,
    )
    with pytest.raises(Refusal):
        vault.send(
            "redeem",
            vault.chain.player("mal"),
            shares=1,
            receiver=NOBODY,
            owner=vault.chain.player("ann").player,
        )


def test_a_depositor_leaves_in_kind_when_a_listed_vault_cannot_pay():
    with Playground() as chain:
        vault = Savings(chain, "tests/examples/DryLender.vy")
        vault.do("ann", "deposit", assets=10**22)
        vault.put_to_work("cy", SOUND[1])
        ann, shares = chain.player("ann").player, vault.holdings("ann")[1]
        assert vault.read("maxWithdraw", owner=ann) == 0
        with pytest.raises(Refusal):
            vault.do("ann", "redeem", shares=shares)
        paid = vault.do("ann", "redeem_in_kind", shares=shares)[0]
        assert 10**22 - paid - sum(each.read("balanceOf", arg0=ann) for each in vault.lenders) <= 3


def test_savers_share_the_loss_of_a_vault_that_stops_withdrawals_and_transfers():
    with Playground() as chain:
        vault = Savings(chain, "tests/examples/DryLender.vy")
        for name in ("ann", "bob"):
            vault.do(name, "deposit", assets=10**21)
        vault.put_to_work("cy", SOUND[1])
        place = max(range(3), key=vault.read("invested").__getitem__)
        frozen = vault.lenders[place]
        frozen.send("freeze", is_frozen=True)
        got = []
        for name in ("ann", "bob"):
            saver, shares = chain.player(name).player, vault.holdings(name)[1]
            with pytest.raises(Refusal):
                vault.do(name, "withdraw", assets=1)
            paid = vault.do(name, "redeem_in_kind", shares=shares)[0]
            sound = paid + sum(each.read("balanceOf", arg0=saver) for each in vault.lenders)
            got.append((sound // 10**12, vault.read("set_aside", arg0=saver, arg1=place) // 10**12))
        assert got[0] == pytest.approx(got[1], abs=1)
        assert got[0][1] > 0
        frozen.send("freeze", is_frozen=False)
        vault.do("bob", "claim_in_kind", place=place)
        assert frozen.read("balanceOf", arg0=saver) // 10**12 == got[1][1]
