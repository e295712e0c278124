"""How games go between the house's bots, with the settings that the forms suggest."""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import median
from typing import NamedTuple

from parlour.bots.simulation import Simulation
from parlour.core.wording import span
from parlour.games import tanks, tictactoe
from parlour.games.tanks.bots.tempers import TEMPERS
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import DAY

PRESETS = ("square", "hex")
SEATS = (5, 8, 12)
LENGTHS = (600, 3600, 8 * 3600, DAY, 3 * DAY, 10 * DAY)
GAMES = 40
MATCHES = 2000


class Form(NamedTuple):
    preset: str
    seats: int
    length: int
    classic: bool


class Played(NamedTuple):
    part_of_length: float
    hit_the_limit: bool
    alive_at_a_quarter: float
    newcomer_died_early: bool
    newcomer_met_a_treaty: bool


class Pace(NamedTuple):
    died_early: int
    alive_at_a_quarter: float
    hit_the_limit: float
    length: float
    met_a_treaty: float

    @property
    def holds(self) -> bool:
        return (
            not self.died_early
            and self.alive_at_a_quarter >= 0.5
            and self.hit_the_limit <= 0.1
            and 0.5 <= self.length <= 0.9
        )


def play(form: Form, seed: int, with_a_newcomer: bool) -> Played:
    """The newcomer has the first seat, and does nothing."""
    settings = tanks.GAME.page.suggest(form._asdict())
    settings["secret"] = form.preset == "square"  # As the form has it.
    game: Simulation[Battle] = Simulation(tanks.GAME, form.seats, settings, f"{form} {seed}")
    battle, newcomer = game.room, game.players[0]
    tempers = {player: TEMPERS[n % len(TEMPERS)] for n, player in enumerate(game.players)}
    alive, died_early = form.seats, False
    for player in game.turns():
        is_idle = with_a_newcomer and player == newcomer
        if not is_idle and (action := game.ask(player, tanks.GAME.house_strategy(tempers[player]))):
            game.play(player, action)
        if game.now <= form.length / 10 and not battle.tanks[newcomer].hearts:
            died_early = True
        if game.now <= form.length / 4:
            alive = len(battle.living())
        elif with_a_newcomer:
            break
    return Played(
        part_of_length=game.now / form.length,
        hit_the_limit=battle.ended is None,
        alive_at_a_quarter=alive / form.seats,
        newcomer_died_early=died_early,
        newcomer_met_a_treaty=any(treaty.target == newcomer for treaty in battle.treaties),
    )


def pace_of(form: Form, games: int = GAMES) -> Pace:
    among_bots = [play(form, seed, with_a_newcomer=False) for seed in range(games)]
    welcoming = [play(form, seed, with_a_newcomer=True) for seed in range(games)]
    return Pace(
        died_early=sum(game.newcomer_died_early for game in welcoming),
        alive_at_a_quarter=median(game.alive_at_a_quarter for game in among_bots),
        hit_the_limit=sum(game.hit_the_limit for game in among_bots) / games,
        length=median(game.part_of_length for game in among_bots),
        met_a_treaty=sum(game.newcomer_met_a_treaty for game in welcoming) / games,
    )


def winner_of_a_match(classic: bool, seed: int) -> str | None:
    suggested = tictactoe.GAME.page.suggest({"classic": classic})
    match: Simulation[tictactoe.Match] = Simulation(tictactoe.GAME, 2, suggested, seed)
    for player in match.turns():
        if action := match.ask(player, tictactoe.GAME.house_strategy("player")):
            match.play(player, action)
    return match.room.winner


def main() -> None:
    """`--classic` measures the classic suggestions instead."""
    classic = "--classic" in sys.argv
    forms = [
        Form(preset, seats, length, classic) for preset, length, seats in product(PRESETS, LENGTHS, SEATS)
    ]
    print(
        f"{GAMES} games a row. An idle tank dead in the first tenth; alive at a quarter; at the time limit;"
    )
    print("median length over the stated; an idle tank offered a treaty.")
    print(f"{'target':<30}{'0':>6}{'50% or more':>13}{'10% or less':>13}{'0.5 to 0.9':>12}")
    with ProcessPoolExecutor() as pool:
        for form, pace in zip(forms, pool.map(pace_of, forms), strict=True):
            print(
                f"{form.preset:<8}{span(form.length):<12}{form.seats:>2} seats  {pace.died_early:>6}"
                f"{pace.alive_at_a_quarter:>13.0%}{pace.hit_the_limit:>13.0%}{pace.length:>12.2f}"
                f"{pace.met_a_treaty:>7.0%}{'' if pace.holds else '  misses'}",
                flush=True,
            )
        winners = list(pool.map(winner_of_a_match, [classic] * MATCHES, range(MATCHES), chunksize=50))
    x, o, draws = (winners.count(mark) / MATCHES for mark in ("X", "O", "draw"))
    print(f"TicTacToe, {MATCHES:,} matches: X wins {x:.1%}, O {o:.1%}, and {draws:.1%} are drawn.")
    print(f"With a draw as half a win X has {x + draws / 2:.1%}. The target is 47% to 53%.")


if __name__ == "__main__":
    main()
