"""A tournament's results as pages that need no server."""

import os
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
    names = _short_names([standing.strategy for standing in results.ranking])
    replays = []
    for number, (game, entrants) in enumerate(results.replays, 1):
        seats = {player: names[entrant] for player, entrant in entrants.items()}
        write_file(folder / f"game-{number}.html", as_a_page(simulated(game, seats)))
        replays.append({"file": f"game-{number}.html", "seats": seats, "winners": game.winners()})
    template = jinja2.Template(
        files("parlour.cli").joinpath("report.html").read_text("utf-8"), autoescape=True
    )
    page = template.render(field=field, results=results, names=names, replays=replays)
    write_file(folder / "index.html", page)
    return folder / "index.html"


def _short_names(entrants: list[str]) -> dict[str, str]:
    """The entrants' names, without the folder that their files share."""
    paths = [str(Path(entrant).resolve()) for entrant in entrants if Path(entrant).is_file()]
    shared = os.path.commonpath([Path(path).parent for path in paths]) if paths else ""
    return {
        entrant: str(Path(entrant).resolve().relative_to(shared)) if Path(entrant).is_file() else entrant
        for entrant in entrants
    }
