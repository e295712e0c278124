"""What today's default rules add to a move's gas, what a seal costs, and what sharing a transaction saves."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median_high
from typing import Any

from parlour.core.fields import load
from parlour.core.game.plan import defaults_of
from parlour.games import pots, tanks, tictactoe
from parlour.games.tanks.rules.actions import Order
from parlour.games.tictactoe.rules import layouts
from parlour.kit import Action, Address, Game, Json, Twins
from parlour.scenarios.file import People
from parlour.scenarios.sandbox import Sandbox

MOST_ADDED = 2500
MOST_TO_SEAL, MOST_TO_OPEN = 75_000, 30_000
MOST_FOR_ONE_OF_THREE = 24_000
NAMES = ("ann", "bob", "cy", "di", "eve", "fay")
Script = Iterator[tuple[Address, Action]]


def at_a_table(twins: Twins[pots.Table]) -> Script:
    ann, bob = twins.players[1:3]
    yield ann, pots.Allocate(5, 160)
    yield bob, pots.Allocate(2, 200)
    yield ann, pots.Reallocate(5, 4)
    twins.wait(twins.room.end - twins.now - 1)
    yield bob, pots.Reallocate(2, 5)  # It extends the round.
    twins.wait(twins.room.end - twins.now)
    yield ann, pots.Settle()
    yield bob, pots.Claim()


def in_battle(twins: Twins[tanks.Battle]) -> Script:
    ann, bob, cy = twins.players[1:4]
    for player in twins.players[1:]:
        yield player, tanks.Join()
    twins.must(ann, tanks.Start(), draw=1)
    twins.wait(250)
    actions = [tanks.Move((free_step(twins.room, ann),)), tanks.Give(bob, points=1), tanks.Upgrade()]
    for action in (*actions, *[tanks.Shoot(cy)] * twins.room.tanks[cy].hearts):
        twins.wait(5)
        yield ann, action
    twins.wait(30)
    yield cy, tanks.Vote(ann)


def in_a_match(twins: Twins[tictactoe.Match]) -> Script:
    host, ann, bob, *bidders = twins.players[:6]
    yield ann, tictactoe.Join()
    yield bob, tictactoe.Join()
    for turn, cell in enumerate([(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]):
        yield (ann, bob)[turn % 2], tictactoe.Play(cell)
    for number, bidder in enumerate(bidders):
        yield bidder, tictactoe.Propose(layouts.draw(9, Random(number)), keeper=False)
    twins.wait(twins.room.deadline - twins.now)
    yield host, tictactoe.Advance()
    yield host, tictactoe.Vote(bidders[0])


def free_step(battle: tanks.Battle, player: Address) -> tuple[int, int]:
    taken = {tank.at for tank in battle.tanks.values()}
    return next(cell for cell in battle.board.neighbours(battle.tanks[player].at) if cell not in taken)


def gas_of_each_move(game: Game[Any], settings: Json, script: Any, edition: int) -> dict[str, list[int]]:
    gas, people = defaultdict(list), People()
    for name in ("host", *NAMES):
        people.address(name)
    with Sandbox([game], edition=edition) as sandbox:
        chosen: Any = load(game.rules.settings, defaults_of(game, edition) | settings, people.address)
        twins = Twins(game, chosen, people, sandbox)
        gas["create"].append(twins.contracts.create_gas or 0)
        for player, action in script(twins):
            gas[action.verb()].append(twins.must(player, action))
    return gas


def added_by_todays_rules() -> dict[str, tuple[int, int]]:
    """For each action, the median and the most. The same moves are made on edition 2, with its form's settings."""
    added, fair = {}, {"fair_play": True}
    games: list[tuple[Game[Any], Json, Any]] = [
        (pots.GAME, pots.GAME.page.suggest({}), at_a_table),
        (tanks.GAME, tanks.GAME.page.suggest({"seats": 6}) | {"range": 20}, in_battle),
        (tictactoe.GAME, tictactoe.GAME.page.suggest({}) | {"governors": ["host"]}, in_a_match),
    ]
    for game, suggested, script in games:
        settings = suggested | fair | ({"secret": False} if game is tanks.GAME else {})
        before = gas_of_each_move(game, settings, script, edition=2)
        for verb, figures in gas_of_each_move(game, settings, script, edition=3).items():
            more = [now - then for now, then in zip(figures, before[verb], strict=True)]
            added[f"{game.name} {verb}"] = median_high(more), max(more)
    return added


def of_seals() -> list[tuple[int, int]]:
    """The gas to seal one bid and to open one of ten: in the players' first round at a table, and in their second."""
    figures, names = [], [f"player {number}" for number in range(10)]
    with Twins.on_a_new_chain(pots.GAME, pots.Settings(sealed=True), *names) as twins:
        host, *players = twins.players
        for _ in range(2):
            bids = [pots.Allocate(1 + n % 5, twins.room.min_bid + n) for n in range(10)]
            sealing = median_high(twins.must(player, bid) for player, bid in zip(players, bids, strict=True))
            twins.wait(3600)
            figures.append((sealing, twins.must(host, pots.Open()) // 10))
            twins.must(host, pots.Settle())
            for player in players:
                twins.must(player, pots.Claim())
    return figures


def each_of_three() -> dict[str, int]:
    settings = tanks.Settings(seats=4, size=4, range=4, points=60, hearts=9)
    with Twins.on_a_new_chain(tanks.GAME, settings, *NAMES[:3]) as twins:
        ann, *others = twins.players
        for player in twins.players:
            twins.must(player, tanks.Join())
        twins.must(ann, tanks.Start(), draw=1)
        threes: dict[str, tuple[Order, ...]] = {
            "move, shoot, upgrade": (
                tanks.Move((free_step(twins.room, ann),)),
                tanks.Shoot(others[0]),
                tanks.Upgrade(),
            ),
            "shoot three tanks": tuple(tanks.Shoot(other) for other in others),
        }
        return {name: twins.must(ann, tanks.ActTogether(three)) // 3 for name, three in threes.items()}


def main() -> None:
    print(f"{'edition 3 adds to':<28}{'median':>8}{'most':>8}  (target {MOST_ADDED:,})")
    for name, (usual, most) in added_by_todays_rules().items():
        print(f"{name:<28}{usual:>8,}{most:>8,}")
    for which, (sealing, opening) in zip(("first", "later"), of_seals(), strict=True):
        print(f"{f'a {which} seal':<28}{sealing:>8,}          (target {MOST_TO_SEAL:,})")
        print(f"{'opening it, one of ten':<28}{opening:>8,}          (target {MOST_TO_OPEN:,})")
    for name, gas in each_of_three().items():
        print(f"{name + ', each':<28}{gas:>8,}          (target {MOST_FOR_ONE_OF_THREE:,})")


if __name__ == "__main__":
    main()
