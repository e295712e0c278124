"""Many simulated games at one table, on every core. Game n depends on the seed and n alone."""

import math
import multiprocessing
import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from parlour.bots import loading
from parlour.bots.isolation import Isolated
from parlour.bots.limits import Limits
from parlour.bots.loading import StrategyFault
from parlour.bots.simulation import ROUNDS, Simulation
from parlour.bots.standings import Score, Standing, standing_of
from parlour.core.errors import BadInput
from parlour.core.game.finding import game_called
from parlour.core.game.game import Game
from parlour.core.strategy import Strategy
from parlour.core.types import Address, Json

T = TypeVar("T")
GAMES_IN_A_BATCH = 10
"""A file is loaded again for each batch, however many cores there are, so that they change nothing."""


@dataclass(frozen=True)
class Series:
    game: Game[Any]
    strategies: Sequence[str | Strategy[Any]]
    settings: Json
    seed: object = 0
    rounds: int = ROUNDS
    limits: Limits = field(default_factory=Limits)
    trusted: bool = False
    """Whether files run in the game's own process."""

    def seating(self, game: Simulation[Any], number: int) -> list[Address]:
        """The player of each strategy in that game. Seats rotate."""
        seats = len(self.strategies)
        return [game.players[(n + number) % seats] for n in range(seats)]

    def names_on_the_seats(self, game: Simulation[Any], number: int) -> dict[Address, str]:
        return dict(zip(self.seating(game, number), map(name_of, self.strategies), strict=True))


def name_of(strategy: str | Strategy[Any]) -> str:
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", type(strategy).__name__)


def play_games(series: Series, numbers: Iterable[int]) -> Iterator[tuple[Simulation[Any], list[Score]]]:
    with ExitStack() as stack:
        minds = [_mind(series, strategy, stack) for strategy in series.strategies]
        for number in numbers:
            yield _play(series, minds, number)


def play_game(series: Series, number: int) -> tuple[Simulation[Any], list[Score]]:
    (played,) = play_games(series, [number])
    return played


def loading_fault(series: Series, strategy: str | Strategy[Any]) -> str | None:
    """Why a file cannot be loaded, if it cannot. An unknown built-in strategy raises."""
    with ExitStack() as stack:
        try:
            mind = _mind(series, strategy, stack)
            if isinstance(mind, Isolated):
                mind.begin_a_game()
        except (StrategyFault, BadInput) as fault:
            if not loading.is_a_file(strategy):
                raise
            return str(fault)
    return None


def require_that_all_load(series: Series) -> None:
    for strategy in series.strategies:
        if fault := loading_fault(series, strategy):
            raise BadInput(fault)


def _mind(series: Series, strategy: str | Strategy[Any], stack: ExitStack) -> Strategy[Any]:
    if loading.is_a_file(strategy) and not series.trusted:
        return stack.enter_context(closing(Isolated(series.game, str(strategy), series.limits)))
    return loading.find(series.game, strategy, series.limits.seconds)


def _play(series: Series, minds: list[Strategy[Any]], number: int) -> tuple[Simulation[Any], list[Score]]:
    faults: dict[int, str] = {}
    if series.trusted and any(map(loading.is_a_file, series.strategies)):
        loading.seed_the_libraries(f"{series.seed} {number}")
    for mind in minds:
        if isinstance(mind, Isolated):
            mind.start()
    for n, mind in enumerate(minds):
        try:
            if isinstance(mind, Isolated):
                mind.begin_a_game()
        except StrategyFault as fault:
            faults[n] = str(fault)
    game = Simulation(series.game, len(minds), series.settings, f"{series.seed} {number}", series.rounds)
    players = series.seating(game, number)
    numbers = {player: n for n, player in enumerate(players)}
    allowed, refused = Counter[int](), Counter[int]()
    for player in game.turns():
        n = numbers[player]
        try:
            action = None if n in faults else game.ask(player, minds[n])
            if action and game.play(player, action):
                allowed[n] += 1
            elif action:
                refused[n] += 1
        except StrategyFault as fault:
            faults[n] = str(fault)
        except BadInput as error:
            faults[n] = f"{name_of(series.strategies[n])}: {error}"
    winners, chips = game.winners(), dict(zip(game.players, game.chips(), strict=True))
    length = series.game.simulation.length(game.room, game.now)
    outcomes = series.game.outcomes(game.room, game.now)
    places = outcomes[-1].places if outcomes else {}
    return game, [
        Score(
            win=1 / len(winners) if player in winners else 0.0,
            chips=chips[player],
            length=length,
            refused=refused[n],
            fault=faults.get(n),
            place=places.get(player, len(players)),
            moves=allowed[n],
        )
        for n, player in enumerate(players)
    ]


def simulate(
    game: Game[Any] | str,
    strategies: Sequence[str | Strategy[Any]],
    *,
    games: int = 200,
    settings: Json | None = None,
    seed: int = 0,
    rounds: int = ROUNDS,
    jobs: int | None = None,
    time_limit: float = 1.0,
    memory_limit: int = Limits.megabytes,
    trusted: bool = False,
    progress: Callable[[], None] = lambda: None,
) -> list[Standing]:
    """Plays functions, `.py` files or built-in strategies against each other, and returns how each did, in their order.

    Each file runs in a process of its own, with `memory_limit` megabytes, unless it is `trusted`.
    """
    if games < 1:
        raise BadInput("Simulate at least one game.")
    chosen = game_called(game) if isinstance(game, str) else game
    entrants = [each if callable(each) else str(each) for each in strategies]
    series = Series(chosen, entrants, settings or {}, seed, rounds, Limits(time_limit, memory_limit), trusted)
    require_that_all_load(series)
    Simulation(chosen, len(entrants), series.settings, seed)  # Raises for bad settings.

    def play_a_batch(batch: int) -> list[list[Score]]:
        numbers = range(games)[batch * GAMES_IN_A_BATCH :][:GAMES_IN_A_BATCH]
        return [scores for _, scores in play_games(series, numbers)]

    played = []
    for batch in on_every_core(play_a_batch, math.ceil(games / GAMES_IN_A_BATCH), jobs):
        for scores in batch:
            played.append(scores)
            progress()
    return [standing_of(name_of(each), [scores[n] for scores in played]) for n, each in enumerate(entrants)]


_task: Callable[[int], Any]
"""What forked workers do. They inherit it, since a function of the caller's may not be picklable."""


def _do_the_task(number: int) -> Any:
    return _task(number)


def on_every_core(task: Callable[[int], T], times: int, jobs: int | None) -> Iterator[T]:
    """Gives `task(0)`, `task(1)` and so on, in order."""
    global _task
    _task = task
    workers = min(jobs or os.cpu_count() or 1, times)
    if workers <= 1:
        yield from map(task, range(times))
        return
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _end_with, (os.getpid(),)) as pool:
        yield from pool.map(_do_the_task, range(times))


def _end_with(parent: int) -> None:
    """Has a worker end when its parent does, however that ends."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
