"""`parlour bot`, `parlour simulate`, `parlour tournament` and `parlour export`."""

import json
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import typer

from parlour.cli.access import Access, with_access
from parlour.cli.options import AsCsv, AsJson, GameName, Id, chips_option
from parlour.cli.output import complain, say, say_a_sheet, write_file
from parlour.core.errors import BadInput
from parlour.core.game.game import Game
from parlour.core.types import Json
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
MemoryLimit = Annotated[
    int, typer.Option(min=16, max=2**20, help="Megabytes that a file's strategy may use.")
]
Trusted = Annotated[
    bool, typer.Option("--trusted", help="Run files in the game's own process, which is faster.")
]
Jobs = Annotated[int | None, typer.Option(min=1, max=1024, help="Processes. By default, one a core.")]


@with_access
def bot(
    access: Access,
    game_name: GameName,
    id: Id,
    strategy: Annotated[str, typer.Option(metavar="NAME|FILE.py", help=STRATEGY)],
    limit: Annotated[int, chips_option("The most chips that it may be down in this game.")] = 1000,
    join: Annotated[bool, typer.Option(help="Take a seat, if one is free.")] = True,
    time_limit: TimeLimit = 5.0,
    as_json: AsJson = False,
) -> None:
    """Play a strategy in a live game, until it is over."""
    from parlour.bots import live, loading

    game = game_called(game_name)
    mind = loading.find(game, strategy, time_limit)
    client = access.client(game, id)

    def tell(text: str) -> None:
        say(json.dumps({"text": text}) if as_json else client.connection.with_names(text))

    with suppress(KeyboardInterrupt):
        live.LiveBot(
            client, mind, limit=limit, joins=join and strategy not in game.bots.seatless, tell=tell
        ).run()


def simulate(
    game_name: GameName,
    strategies: Strategies = None,
    games: Annotated[int, typer.Option(min=1, max=10**7, help="How many.")] = 200,
    changes: Changes = None,
    sweeps: Annotated[
        list[str] | None,
        typer.Option("--sweep", metavar="SETTING=A,B,C", help="Run again for each value. Two make a grid."),
    ] = None,
    seed: Seed = 0,
    rounds: Rounds = 10,
    jobs: Jobs = None,
    time_limit: TimeLimit = 1.0,
    memory_limit: MemoryLimit = 1024,
    trusted: Trusted = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Also draw the win rates.")] = None,
) -> None:
    """Play strategies against each other offline, on the rules."""
    from parlour.bots import series
    from parlour.cli import reports

    game, settings = game_called(game_name), read_settings(changes)
    strategies = strategies or _everyone(game)
    swept = {
        name: [_value(value) for value in values.split(",")] for name, values in map(_split, sweeps or ())
    }
    variants = [dict(zip(swept, values, strict=True)) for values in product(*swept.values())]
    if plot:
        reports.require_plotting(plot)
    rows: list[Json] = []
    with reports.progress_bar(games * len(variants)) as update:
        for variant in variants:
            standings = series.simulate(
                game,
                strategies,
                games=games,
                settings=settings | variant,
                seed=seed,
                rounds=rounds,
                jobs=jobs,
                time_limit=time_limit,
                memory_limit=memory_limit,
                trusted=trusted,
                progress=lambda: update(advance=1),
            )
            rows += [variant | asdict(standing) for standing in standings]
    reports.show(rows, list(swept), game.simulation.unit, as_json=as_json, as_csv=as_csv)
    if plot:
        reports.plot(rows, list(swept), len(strategies), game.title, plot)


def tournament(
    game_name: GameName,
    entrants: Annotated[
        list[str], typer.Argument(help="A class's ZIP or folder, files, or built-in strategies.")
    ],
    games: Annotated[
        int, typer.Option(min=1, max=10**5, help="How many each entrant plays, at least.")
    ] = 100,
    seats: Annotated[
        int | None, typer.Option(min=2, help="At a table. By default 4, or what the game takes.")
    ] = None,
    changes: Changes = None,
    seed: Seed = 0,
    rounds: Rounds = 10,
    jobs: Jobs = None,
    time_limit: TimeLimit = 1.0,
    memory_limit: MemoryLimit = 1024,
    unconfined: Annotated[
        bool,
        typer.Option(
            "--unconfined", help="Let the files read and write all that you can, and use the network."
        ),
    ] = False,
    trusted: Trusted = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    report: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write pages that need no server.")
    ] = None,
) -> None:
    """Rank students' submissions, or any strategies. Each can read only its own files, and has no network."""
    from tempfile import TemporaryDirectory

    from parlour.bots import grading, submissions
    from parlour.bots import tournament as tournaments
    from parlour.bots.limits import Limits
    from parlour.bots.series import Series
    from parlour.cli import report_pages, reports

    game, settings = game_called(game_name), read_settings(changes)
    if report:
        report_pages.make_the_folder(report)
    # An ordinary exit removes the copies.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    with TemporaryDirectory(prefix="parlour-") as copies:
        found, left_out = submissions.gather(entrants, Path(copies))
        for path in left_out:
            complain(f"{path} is not code, and is nobody's submission.")
        is_confined = any(each.files for each in found) and not (unconfined or trusted) and _can_confine()
        limits = Limits(
            time_limit, memory_limit, max(10, 15 * time_limit), may_print=False, is_confined=is_confined
        )
        field = Series(
            game,
            [each.strategy for each in found if not each.problem],
            settings,
            seed,
            rounds,
            limits,
            trusted,
        )
        with reports.progress_bar() as update:
            played = tournaments.play(
                field,
                seats=seats,
                games=games,
                jobs=jobs,
                progress=lambda done, total: update(completed=done, total=total),
            )
    results = grading.by_student(played, found)
    by_label = dict(zip(grading.labels_of(found), found, strict=True))
    rows = [
        {
            "rank": results.rank_of(standing),
            "student": standing.strategy,
            "id": by_label[standing.strategy].id,
        }
        | asdict(standing)
        | {"strategy": by_label[standing.strategy].source}
        for standing in results.ranking
    ]
    reports.show(rows, ["rank"], game.simulation.unit, as_json=as_json, as_csv=as_csv)
    if report:
        complain(f"The report is {report_pages.write(report, field, results)}")


def _can_confine() -> bool:
    """Whether files can be confined here. If not, it returns only once the user has agreed to run them anyway."""
    from parlour.bots.confinement import why_it_cannot_be_had

    obstacle = why_it_cannot_be_had()
    if obstacle is None:
        return True
    danger = f"{obstacle} Unconfined, this code could read, change or send away any of your files."
    if not sys.stdin.isatty():
        raise BadInput(f"{danger} To run it anyway, add --unconfined.")
    typer.confirm(f"{danger} Run it anyway?", abort=True, err=True)
    return False


@with_access
def export(
    access: Access,
    game_name: GameName,
    id: Annotated[
        int | None, typer.Argument(min=1, max=2**62, help="The room's number.", show_default=False)
    ] = None,
    every_room: Annotated[
        bool, typer.Option("--all", help="Every room of the game, in one sheet. Add --csv.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write. By default, it prints.")
    ] = None,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="A sheet with a row for each decision and payment.")
    ] = False,
    as_html: Annotated[
        bool,
        typer.Option(
            "--html", help="A replay that opens with no server. An output that ends in .html is one too."
        ),
    ] = False,
    strategies: Strategies = None,
    changes: Changes = None,
    seed: Seed = 0,
    rounds: Rounds = 10,
    as_json: AsJson = False,
) -> None:
    """Write a live game as a scenario, a sheet or a replay or, with --strategy, game ID of that simulation."""
    from parlour.bots import series
    from parlour.core import sheets
    from parlour.scenarios import decisions
    from parlour.scenarios import export as exports
    from parlour.scenarios.recording import as_a_page

    game = game_called(game_name)
    as_html = as_html or (output is not None and output.suffix.lower() in (".html", ".htm"))
    if every_room == (id is not None) or (every_room and (strategies or as_html or not as_csv)):
        raise BadInput("Give a room's number or, for one sheet of every room, --all --csv.")
    if id is None:
        transcripts = [exports.live(access.connection, game, each) for each in access.every_id(game)]
    elif strategies:
        table = series.Series(game, strategies, read_settings(changes), seed, rounds)
        series.require_that_all_load(table)
        played, _ = series.play_game(table, id - 1)
        transcripts = [
            exports.simulated(played, table.names_on_the_seats(played, id - 1) if as_html else None)
        ]
    else:
        transcripts = [exports.live(access.connection, game, id)]
    if as_html:
        text = as_a_page(transcripts[0])
    elif as_csv:
        text = sheets.as_csv(
            decisions.columns_of(game), [row for each in transcripts for row in decisions.rows_of(each)]
        )
    else:
        text, caveats = exports.as_scenario(transcripts[0])
        for caveat in caveats:
            complain(caveat)
    if output:
        write_file(output, text)
    elif as_html:
        print(text)  # What players wrote is escaped in it already.
    elif as_csv:
        say_a_sheet(text)
    else:
        say(text.rstrip())


def _everyone(game: Game[Any]) -> list[str]:
    """One of each built-in strategy, as far as there are seats, and random play where there are too few."""
    seats = game.simulation.seats
    names = [name for name in game.bots.strategies if name not in game.bots.seatless]
    while len(names) < max(2, seats[0]):
        names.append("random")
    return names[: seats[-1]]


def read_settings(changes: list[str] | None) -> Json:
    return {name: _value(value) for name, value in map(_split, changes or ())}


def _split(change: str) -> tuple[str, str]:
    name, _, value = change.partition("=")
    if not value:
        raise BadInput(f"{change!r} is not a setting and a value, such as size=12.")
    return name.replace("-", "_"), value


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
