"""The results of simulations, as a table, CSV or a plot."""

import csv
import io
from importlib.util import find_spec
from pathlib import Path

from parlour.core.errors import BadInput
from parlour.core.types import Json
from parlour.core.wording import inert_cell


def as_table(rows: list[Json], swept: str, unit: str) -> str:
    lines = [[swept, "strategy", "wins", "95% interval", "chips a game", f"{unit} a game", "refused"]]
    for row in rows:
        interval = f"{row['win_low']:.1%} to {row['win_high']:.1%}"
        chips = f"{row['chips']:+,.1f} ± {row['chips_margin']:,.1f}"
        figures = [f"{row['win_rate']:.1%}", interval, chips, f"{row['length']:,.1f}", f"{row['refused']:,}"]
        lines.append([str(row.get(swept, "")), row["strategy"], *figures])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    cells = (zip(line, widths, "<<>>>>>", strict=True) for line in lines)
    return "\n".join(
        "  ".join(f"{text:{side}{width}}" for text, width, side in line if width) for line in cells
    )


def as_csv(rows: list[Json]) -> str:
    table = io.StringIO()
    writer = csv.DictWriter(table, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        row | {"strategy": inert_cell(row["strategy"]), "faults": sum(row["faults"].values())} for row in rows
    )
    return table.getvalue().rstrip()


def require_plotting(path: Path) -> None:
    if find_spec("matplotlib") is None:
        raise BadInput("--plot needs Parlour's `plot` extra: run `uv sync --extra plot`.")
    if path.suffix not in (".png", ".svg", ".pdf") or not path.parent.is_dir():
        raise BadInput(f"--plot takes a .png, .svg or .pdf file in a folder that exists, not {path}.")


def plot(rows: list[Json], swept: str, title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    seats = len(rows) // len({str(row.get(swept)) for row in rows})
    for seat in range(seats):
        own = rows[seat::seats]
        rates = [100 * row["win_rate"] for row in own]
        errors = [[100 * abs(row[end] - row["win_rate"]) for row in own] for end in ("win_low", "win_high")]
        label = own[0]["strategy"].replace("$", r"\$")
        if swept:
            axes.errorbar(
                [str(row[swept]) for row in own],
                rates,
                errors,
                marker="osD^v"[seat % 5],
                capsize=4,
                label=label,
            )
        else:
            axes.bar(f"{seat + 1}. {label}", rates, yerr=errors, capsize=6)
    axes.set(
        title=f"{title}, {rows[0]['games']:,} games", xlabel=swept, ylabel="Wins, %, with the 95% interval"
    )
    axes.set_ylim(bottom=0)
    if swept:
        axes.legend()
    figure.savefig(path, dpi=150)
