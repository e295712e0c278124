"""A tournament's results as pages that need no server."""

from importlib.resources import files
from pathlib import Path

import jinja2

from parlour.bots.series import Series
from parlour.bots.tournament import Results
from parlour.cli.output import write_file
from parlour.core.errors import BadInput
from parlour.scenarios.export import simulated
from parlour.scenarios.recording import as_a_page


def make_the_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from None


def write(folder: Path, field: Series, results: Results) -> Path:
    """Writes the report, and returns its first page."""
    replays = []
    for number, (game, seats, winners) in enumerate(results.replays, 1):
        write_file(folder / f"game-{number}.html", as_a_page(simulated(game, seats)))
        replays.append({"file": f"game-{number}.html", "seats": seats, "winners": winners})
    template = jinja2.Template(
        files("parlour.cli").joinpath("report.html").read_text("utf-8"), autoescape=True
    )
    page = template.render(field=field, results=results, replays=replays)
    write_file(folder / "index.html", page)
    return folder / "index.html"
