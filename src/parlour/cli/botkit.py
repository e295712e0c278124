"""`parlour bot`, `parlour simulate` and `parlour export`."""

import json
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from parlour.cli.access import Access, with_access
from parlour.cli.options import AsJson, GameName, Id
from parlour.cli.output import complain, say
from parlour.core.errors import BadInput
from parlour.core.game.game import Game
from parlour.core.types import Json
from parlour.core.wording import with_names
from parlour.games import game_called

STRATEGY = "A built-in strategy, or a .py file that defines `strategy(turn)`."
Strategies = Annotated[
    list[str] | None,
    typer.Option("--strategy", "-s", metavar="NAME|FILE.py", help=f"{STRATEGY} Once a seat."),
]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="SETTING=VALUE", help="Change a setting.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Rounds = Annotated[int, typer.Option(min=1, help="Rounds in an episode of Prudent Pot.")]
TimeLimit = Annotated[
    float, typer.Option(min=0.01, max=3600, help="Seconds that a file's strategy may think.")
]


@with_access
def bot(
    access: Access,
    game_name: GameName,
    id: Id,
    strategy: Annotated[str, typer.Option(metavar="NAME|FILE.py", help=STRATEGY)],
    limit: Annotated[
        int, typer.Option(min=0, help="The most chips that it may be down in this game.")
    ] = 1000,
    join: Annotated[bool, typer.Option(help="Take a seat, if one is free.")] = True,
    time_limit: TimeLimit = 5.0,
    as_json: AsJson = False,
) -> None:
    """Play a strategy in a live game, until it is over."""
    from parlour.bots import live, loading

    game = game_called(game_name)
    mind = loading.find(game, strategy, time_limit)
    client = access.client(game, id)
    names = client.connection.names()

    def tell(text: str) -> None:
        say(json.dumps({"text": text}) if as_json else with_names(text, names))

    with suppress(KeyboardInterrupt):
        live.LiveBot(
            client, mind, limit=limit, joins=join and strategy not in game.bots.seatless, tell=tell
        ).run()


def simulate(
    game_name: GameName,
    strategies: Strategies = None,
    games: Annotated[int, typer.Option(min=1, max=10**7, help="How many.")] = 200,
    changes: Changes = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="SETTING=A,B,C", help="Run again for each value.")
    ] = None,
    seed: Seed = 0,
    rounds: Rounds = 10,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Processes. By default, one a core.")
    ] = None,
    time_limit: TimeLimit = 1.0,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Also draw the win rates.")] = None,
) -> None:
    """Play strategies against each other offline, on the rules."""
    from rich.console import Console
    from rich.progress import Progress

    from parlour.bots import tournament
    from parlour.cli import reports

    game, settings = game_called(game_name), _settings(changes)
    swept, values = _split(sweep) if sweep else ("", "")
    variants = [{swept: _value(value)} for value in values.split(",")] if swept else [{}]
    if plot:
        reports.require_plotting(plot)
    rows: list[Json] = []
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Playing", total=games * len(variants))
        for variant in variants:
            standings = tournament.simulate(
                game,
                strategies or _everyone(game),
                games=games,
                settings=settings | variant,
                seed=seed,
                rounds=rounds,
                jobs=jobs,
                time_limit=time_limit,
                progress=lambda: bar.update(task, advance=1, refresh=True),
            )
            rows += [variant | asdict(standing) for standing in standings]
    if as_json:
        say(json.dumps(rows))
    elif as_csv:
        say(reports.as_csv(rows))
    else:
        say(reports.as_table(rows, swept, game.simulation.unit))
    for row in rows:
        for fault, times in row["faults"].items():
            complain(f"{fault} (in {times} of {games} games, which it then sat out)")
    if plot:
        reports.plot(rows, swept, game.title, plot)


@with_access
def export(
    access: Access,
    game_name: GameName,
    id: Id,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write. By default, it prints.")
    ] = None,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="A flat table of the actions, not a scenario.")
    ] = False,
    strategies: Strategies = None,
    changes: Changes = None,
    seed: Seed = 0,
    rounds: Rounds = 10,
    as_json: AsJson = False,
) -> None:
    """Write a live game as a scenario or, with --strategy, game ID of that simulation."""
    from parlour.bots import tournament
    from parlour.scenarios import export as exports

    game = game_called(game_name)
    if strategies:
        series = tournament.Series(game, strategies, _settings(changes), seed, rounds)
        transcript = exports.simulated(tournament.play_game(series, id - 1)[0])
    else:
        transcript = exports.live(access.connection, game, id)
    text, caveats = (exports.as_csv(transcript), []) if as_csv else exports.as_scenario(transcript)
    for caveat in caveats:
        complain(caveat)
    if output is None:
        say(text.replace("\r\n", "\n").rstrip())
        return
    try:
        output.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise BadInput(f"Cannot write {output}: {error.strerror}.") from None


def _everyone(game: Game[Any]) -> list[str]:
    """One of each built-in strategy, as far as there are seats, and random play where there are too few."""
    seats = game.simulation.seats
    names = [name for name in game.bots.strategies if name not in game.bots.seatless]
    while len(names) < max(2, seats[0]):
        names.append("random")
    return names[: seats[-1]]


def _settings(changes: list[str] | None) -> Json:
    return {name: _value(value) for name, value in map(_split, changes or ())}


def _split(change: str) -> tuple[str, str]:
    name, _, value = change.partition("=")
    if not value:
        raise BadInput(f"{change!r} is not a setting and a value, such as size=12.")
    return name.replace("-", "_"), value


def _value(text: str) -> Any:
    try:
        return json.loads(f"[{text}]" if "," in text and not text.startswith("[") else text)
    except ValueError:
        return text
