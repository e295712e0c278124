"""How a tank strategy keeps its word against each of the house's tempers: `python -m bench.trust FILE.py [GAMES]`.

The contract stops a shot across a pact with no bond, so here every pact that the house offers has one.
"""

import sys
from collections import Counter
from dataclasses import replace

from parlour.bots import Strategy, Turn
from parlour.bots.isolation import Limits
from parlour.bots.series import Series, play_games, require_that_all_load
from parlour.core.moves import Action
from parlour.games.tanks import GAME, Battle, OfferPact

TEMPERS = ("hunter", "guard", "hoarder", "healer")
BOND = 10
SECONDS_FOR_A_TURN = 120


def with_bonds(temper: str) -> Strategy[Battle]:
    mannerly = GAME.house_strategy(temper)

    def strategy(turn: Turn[Battle]) -> Action | None:
        action = mannerly(turn)
        return replace(action, bond=BOND) if isinstance(action, OfferPact) else action

    return strategy


def measure(strategy: str, temper: str, games: int) -> Counter[str]:
    series = Series(GAME, [strategy, *[with_bonds(temper)] * 3], {}, limits=Limits(SECONDS_FOR_A_TURN))
    require_that_all_load(series)
    tally: Counter[str] = Counter()
    for number, (game, scores) in enumerate(play_games(series, range(games))):
        me = series.seating(game, number)[0]
        for treaty in game.room.treaties:
            was_accepted = treaty.state not in ("offered", "withdrawn")
            if (
                treaty.kind == "pact"
                and treaty.chips
                and was_accepted
                and me in (treaty.offerer, treaty.target)
            ):
                tally["pacts"] += 1
                tally["betrayed"] += treaty.winner == me
                tally["kept"] += treaty.winner in (None, me)
        tally["wins"] += scores[0].win > 0
        tally["faults"] += scores[0].fault is not None
    return tally


def main() -> None:
    if not sys.argv[1:]:
        sys.exit(__doc__)
    games = int(sys.argv[2]) if sys.argv[2:] else 20
    print(f"{'against three':<14}{'pacts':>7}{'kept':>7}{'betrayed':>10}{'wins':>12}{'faults':>8}")
    for temper in TEMPERS:
        tally = measure(sys.argv[1], temper, games)
        wins = f"{tally['wins']} of {games}"
        print(
            f"{temper:<14}{tally['pacts']:>7}{tally['kept']:>7}{tally['betrayed']:>10}{wins:>12}{tally['faults']:>8}",
            flush=True,
        )


if __name__ == "__main__":
    main()
