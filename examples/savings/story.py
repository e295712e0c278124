"""Plays half a year of the savings vault on a throwaway chain, and plots the price of a share.

It needs Parlour's `vyper` and `plot` extras: python story.py [PICTURE.png]
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from parlour.kit import DAY, NOBODY, Deployed, Playground, deploy

HERE = Path(__file__).parent
YEARLY_PERCENT = (2, 5, 12)
"""Of the three lenders."""
CAPS = (6000, 6000, 6000)
STAKE = 500
PLENTY = 2**200


class Story:
    def __init__(self, chain: Playground) -> None:
        self.chain, self.day = chain, 0
        self.prices: list[tuple[int, float]] = []
        self.events: list[tuple[int, str]] = []
        host = chain.player("host")
        self.governors = [chain.player(f"governor {n}") for n in range(3)]
        self.lenders = [deploy(host, HERE / "Lender.vy", asset=chain.token.address) for _ in YEARLY_PERCENT]
        for lender in self.lenders:
            chain.token.send("approve", spender=lender.address, amount=PLENTY)
            lender.send("deposit", assets=100_000 * chain.chip, receiver=host.player)
        self.vault = deploy(
            host,
            HERE / "Savings.vy",
            asset=chain.token.address,
            vaults=[lender.address for lender in self.lenders],
            caps=CAPS,
            chip=chain.chip,
            governors=[governor.player for governor in self.governors],
            stake=STAKE,
            treasury=host.player,
        )
        for name in ("saver", "ann", "bob", "cy"):
            chain.token.send("approve", chain.player(name), spender=self.vault.address, amount=PLENTY)

    def tell(self, text: str) -> None:
        self.events.append((self.day, text))
        print(f"Day {self.day:>3}: {text}.")

    def pass_days(self, days: int) -> None:
        self.prices.append((self.day, self.price()))
        self.chain.wait(days * DAY)
        self.day += days
        for lender, percent in zip(self.lenders, YEARLY_PERCENT, strict=True):
            interest = lender.read("totalAssets") * percent * days // 36_500
            self.chain.token.send("transfer", to=lender.address, amount=interest)
        self.prices.append((self.day, self.price()))

    def price(self) -> float:
        return int(self.vault.read("convertToAssets", shares=10**24)) / self.chain.chip

    def bid(self, name: str, strategy: str, *, is_liked: bool = True) -> Deployed:
        """A round of bids with one proposal. If the governors like it, it serves two days after their vote."""
        self.vault.send("advance")  # The last round has long been over, so this opens another.
        bidder = self.chain.player(name)
        code = deploy(bidder, HERE / f"{strategy}.vy")
        self.vault.send("propose", bidder, strategy=code.address)
        self.pass_days(1)
        self.vault.send("advance")
        for governor in self.governors:
            self.vault.send("vote", governor, bidder=bidder.player if is_liked else NOBODY)
        if is_liked:
            self.pass_days(2)
            self.vault.send("install")
            self.vault.send("rebalance")
        self.tell(f"{strategy} {'serves' if is_liked else 'is refused'}")
        return code

    def play(self) -> None:
        saver, chip = self.chain.player("saver"), self.chain.chip
        before = saver.chips()
        self.vault.send("deposit", saver, assets=10_000 * chip, receiver=saver.player)
        self.tell("A saver puts in 10,000")
        self.pass_days(10)
        self.bid("cy", "Fickle", is_liked=False)
        self.pass_days(10)
        self.bid("ann", "EvenSplit")
        self.pass_days(50)
        fickle = self.bid("cy", "Fickle")
        self.pass_days(15)
        fickle.send("turn_greedy")
        self.vault.send("rebalance")
        self.tell(f"Fickle passes a cap, and is slashed {STAKE}")
        self.pass_days(10)
        self.bid("bob", "BestFirst")
        self.pass_days(75)
        shares = self.vault.read("balanceOf", arg0=saver.player)
        self.vault.send("redeem", saver, shares=shares, receiver=saver.player, owner=saver.player)
        self.tell(f"The saver leaves, {saver.chips() - before} up")
        for name in ("ann", "cy", "bob"):
            earned = self.vault.read("maxWithdraw", owner=self.chain.player(name).player) / chip
            print(f"As an author, {name} has earned {earned:.2f}.")

    def plot(self, path: str) -> None:
        figure = Figure(figsize=(8, 4.5), layout="constrained")
        axes = figure.subplots()
        axes.plot([day for day, _ in self.prices], [price for _, price in self.prices])
        for day, text in self.events:
            axes.axvline(day, color="0.85", zorder=0)
            axes.text(
                day,
                0.98,
                text,
                transform=axes.get_xaxis_transform(),
                rotation=90,
                ha="right",
                va="top",
                size=8,
            )
        axes.set(title="The price of a share", xlabel="Day", ylabel="Chips")
        figure.savefig(path, dpi=150)
        print(f"The picture is {path}.")


if __name__ == "__main__":
    with Playground() as playground:
        story = Story(playground)
        story.play()
        story.plot(sys.argv[1] if sys.argv[1:] else "savings.png")
