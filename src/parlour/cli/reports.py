"""The results of simulations, as a table, CSV or a plot."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from parlour.cli.output import complain, say, say_as_csv
from parlour.core.errors import BadInput
from parlour.core.types import Json


def as_table(rows: list[Json], swept: Sequence[str], unit: str) -> str:
    who = "student" if "student" in rows[0] else "strategy"
    lines = [[*swept, who, "wins", "95% interval", "chips a game", f"{unit} a game", "refused", "faults"]]
    for row in rows:
        interval = f"{row['win_low']:.1%} to {row['win_high']:.1%}"
        chips = f"{row['chips']:+,.1f} ± {row['chips_margin']:,.1f}"
        figures = [f"{row['win_rate']:.1%}", interval, chips, f"{row['length']:,.1f}", f"{row['refused']:,}"]
        faults = f"{sum(row['faults'].values()):,}"
        lines.append([*(str(row[name]) for name in swept), row[who], *figures, faults])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    sides = "<" * (len(swept) + 1) + ">" * 6
    cells = (zip(line, widths, sides, strict=True) for line in lines)
    return "\n".join("  ".join(f"{text:{side}{width}}" for text, width, side in line) for line in cells)


def show(rows: list[Json], swept: Sequence[str], unit: str, *, as_json: bool, as_csv: bool) -> None:
    """Prints the results, and any faults to standard error."""
    if as_json:
        say(json.dumps(rows))
    elif as_csv:
        flat = [
            row | {"faults": sum(row["faults"].values()), "reasons": " | ".join(row["faults"])}
            for row in rows
        ]
        say_as_csv(list(flat[0]), flat)
    else:
        say(as_table(rows, swept, unit))
    for row in rows:
        for fault, times in row["faults"].items():
            when = (
                f"in {times} of {row['games']} games, which it then sat out"
                if row["games"]
                else "so it did not play"
            )
            complain(f"{fault} ({when})")


@contextmanager
def progress_bar(total: int | None = None) -> Iterator[Callable[..., None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        yield partial(bar.update, bar.add_task("Playing", total=total), refresh=True)


def require_plotting(path: Path) -> None:
    if find_spec("matplotlib") is None:
        raise BadInput("--plot needs Parlour's `plot` extra: run `uv sync --extra plot`.")
    if path.suffix not in (".png", ".svg", ".pdf") or not path.parent.is_dir():
        raise BadInput(f"--plot takes a .png, .svg or .pdf file in a folder that exists, not {path}.")


def plot(rows: list[Json], swept: Sequence[str], seats: int, title: str, path: Path) -> None:
    """Draws a sweep. The last setting runs along the x axis, and each value of the others has lines of its own."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    lines: dict[tuple[int, str], list[Json]] = {}
    for n, row in enumerate(rows):
        label = ", ".join([row["strategy"], *(f"{name} {row[name]}" for name in swept[:-1])])
        lines.setdefault((n % seats, label.replace("$", r"\$")), []).append(row)
    for (seat, label), own in lines.items():
        rates = [100 * row["win_rate"] for row in own]
        errors = [[100 * abs(row[end] - row["win_rate"]) for row in own] for end in ("win_low", "win_high")]
        if swept:
            values = [str(row[swept[-1]]) for row in own]
            axes.errorbar(values, rates, errors, marker="osD^v"[seat % 5], capsize=4, label=label)
        else:
            axes.bar(f"{seat + 1}. {label}", rates, yerr=errors, capsize=6)
    axes.set(
        title=f"{title}, {rows[0]['games']:,} games",
        xlabel="".join(swept[-1:]),
        ylabel="Wins, %, with the 95% interval",
    )
    axes.set_ylim(bottom=0)
    if swept:
        axes.legend()
    figure.savefig(path, dpi=150)
