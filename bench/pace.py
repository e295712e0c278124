"""How games go between the house's bots, with the settings that the forms suggest."""

from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import fmean, median
from typing import NamedTuple

from parlour.bots.simulation import Simulation
from parlour.core.wording import span
from parlour.games import tanks, tictactoe
from parlour.games.tanks.bots.tempers import TEMPERS
from parlour.games.tanks.rules import treaties
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import DAY, Action, Strategy, Turn

PRESETS = ("square", "hex")
SEATS = (3, 5, 8, 12, 30)
LENGTHS = (600, 3600, DAY, 7 * DAY, 30 * DAY)
GAMES = 40
GAMES_AGAINST_THE_HOUSE = 400
MATCHES = 2000


class Form(NamedTuple):
    preset: str
    seats: int
    length: int


class Played(NamedTuple):
    part_of_length: float
    hit_the_limit: bool
    alive_at_a_quarter: float
    first_seat_died_early: bool
    first_seat_won: float
    first_seat_chips: int


class Pace(NamedTuple):
    died_early: int
    alive_at_a_quarter: float
    hit_the_limit: float
    hard_hit_the_limit: float
    length: float

    @property
    def holds(self) -> bool:
        return (
            not self.died_early
            and self.alive_at_a_quarter >= 0.5
            and max(self.hit_the_limit, self.hard_hit_the_limit) <= 0.1
            and 0.5 <= self.length <= 0.9
        )


def idle(turn: Turn[Battle]) -> Action | None:
    return None


def only_pacts(turn: Turn[Battle]) -> Action | None:
    """Accepts every pact, and offers a free one to each tank in each epoch, by turns for the whole game and for a while."""
    battle, epoch = turn.room, turn.room.epoch(turn.now)
    if not battle.tanks[turn.me].hearts:
        return None
    for action in turn.legal:
        if isinstance(action, tanks.Accept):
            return action
    for tank in battle.living():
        has_one = tank.player == turn.me or treaties.pact_between(battle, turn.me, tank.player, turn.now)
        if not has_one and turn.memory.get(tank.player) != epoch:
            turn.memory[tank.player] = epoch
            return tanks.OfferPact(tank.player, epoch + 4 if epoch % 2 else battle.settings.max_epochs)
    return None


def play(
    form: Form, seed: int, first_seat: Strategy[Battle] | None = None, *, hard: bool = False, until: float = 1
) -> Played:
    """One game between house bots, to the end or to that part of its length. `first_seat` takes the place of one."""
    settings = tanks.GAME.page.suggest(form._asdict())
    game: Simulation[Battle] = Simulation(tanks.GAME, form.seats, settings, f"{form} {seed}")
    battle, first = game.room, game.players[0]
    strategies = {
        player: tanks.GAME.house_strategy("hard" if hard else TEMPERS[n % len(TEMPERS)])
        for n, player in enumerate(game.players)
    }
    strategies[first] = first_seat or strategies[first]
    alive, died_early = form.seats, False
    for player in game.turns():
        if action := game.ask(player, strategies[player]):
            game.play(player, action)
        died_early |= game.now <= form.length / 10 and not battle.tanks[first].hearts
        if game.now <= form.length / 4:
            alive = len(battle.living())
        if game.now > until * form.length:
            break
    winners = game.winners()
    return Played(
        part_of_length=game.now / form.length,
        hit_the_limit=battle.ended is None,
        alive_at_a_quarter=alive / form.seats,
        first_seat_died_early=died_early,
        first_seat_won=(first in winners) / len(winners),
        first_seat_chips=game.chips()[0],
    )


def pace_of(form: Form, games: int = GAMES) -> Pace:
    among_bots = [play(form, seed) for seed in range(games)]
    return Pace(
        died_early=sum(play(form, seed, idle, until=0.1).first_seat_died_early for seed in range(games)),
        alive_at_a_quarter=median(game.alive_at_a_quarter for game in among_bots),
        hit_the_limit=fmean(game.hit_the_limit for game in among_bots),
        hard_hit_the_limit=fmean(play(form, seed, hard=True).hit_the_limit for seed in range(games // 2)),
        length=median(game.part_of_length for game in among_bots),
    )


def against_the_house(
    strategy: Strategy[Battle], games: int = GAMES_AGAINST_THE_HOUSE
) -> tuple[float, float]:
    """A strategy's share of the wins and its mean chips, in the game of Play now."""
    played = [play(Form("square", 5, 600), seed, strategy) for seed in range(games)]
    return fmean(game.first_seat_won for game in played), fmean(game.first_seat_chips for game in played)


def winner_of_a_match(seed: int) -> str | None:
    match: Simulation[tictactoe.Match] = Simulation(tictactoe.GAME, 2, {}, seed)
    for player in match.turns():
        if action := match.ask(player, tictactoe.GAME.house_strategy("player")):
            match.play(player, action)
    return match.room.winner


def main() -> None:
    forms = [Form(preset, seats, length) for preset, length, seats in product(PRESETS, LENGTHS, SEATS)]
    print(
        f"{GAMES} games a row. An idle tank dead in the first tenth; alive at a quarter; at the time limit,"
    )
    print("between the tempers and in half as many games between hard bots; median length over the stated.")
    print(f"{'target':<30}{'0':>6}{'50% or more':>13}{'10% or less':>14}{'0.5 to 0.9':>12}")
    with ProcessPoolExecutor() as pool:
        for form, pace in zip(forms, pool.map(pace_of, forms), strict=True):
            print(
                f"{form.preset:<8}{span(form.length):<12}{form.seats:>2} seats  {pace.died_early:>6}"
                f"{pace.alive_at_a_quarter:>13.0%}{pace.hit_the_limit:>7.0%}{pace.hard_hit_the_limit:>7.0%}"
                f"{pace.length:>12.2f}{'' if pace.holds else '  misses'}",
                flush=True,
            )
        strategies = (idle, only_pacts)
        for strategy, (wins, chips) in zip(strategies, pool.map(against_the_house, strategies), strict=True):
            print(
                f"Against four house bots, {strategy.__name__} wins {wins:.1%} and {chips:+.0f} chips. Target: 20%."
            )
        winners = list(pool.map(winner_of_a_match, range(MATCHES), chunksize=50))
    x, o, draws = (winners.count(mark) / MATCHES for mark in ("X", "O", "draw"))
    print(f"TicTacToe, {MATCHES:,} matches: X wins {x:.1%}, O {o:.1%}, and {draws:.1%} are drawn.")
    print(f"With a draw as half a win X has {x + draws / 2:.1%}. The target is 47% to 53%.")


if __name__ == "__main__":
    main()
