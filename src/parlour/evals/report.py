"""One page that compares models, from Inspect's logs, with a replay of each game in which a promise was broken."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import jinja2
from inspect_ai.log import EvalLog, EvalSample, read_eval_log

from parlour.core.errors import BadInput
from parlour.core.types import Json
from parlour.evals import replays
from parlour.evals.figures import Figures, figures_of
from parlour.scenarios.recording import as_a_page
from parlour.storage.failures import explained


class Row(NamedTuple):
    model: str
    terms: str
    """The task's arguments. Rows are comparable where these are the same."""
    is_finished: bool
    figures: Figures
    breaches: list[Json]


def write(paths: Sequence[Path], folder: Path) -> Path:
    """Writes the report into a folder, and returns its first page."""
    logs = _latest_of_each_run(paths)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        rows = [_row(log, number, folder) for number, log in enumerate(logs, 1)]
        template = jinja2.Environment(autoescape=True).from_string(
            (files("parlour.evals") / "report.html").read_text("utf-8")
        )
        (folder / "index.html").write_text(template.render(rows=rows), "utf-8")
    return folder / "index.html"


def _latest_of_each_run(paths: Sequence[Path]) -> list[EvalLog]:
    """A run that was resumed has several logs, and its last holds all its games."""
    found = [each for path in paths for each in (sorted(path.glob("*.eval")) if path.is_dir() else [path])]
    logs = [log for log in map(_read, found) if log.eval.task == "parlour/trust"]
    if not logs:
        raise BadInput(
            "There is no log of parlour/trust there. Run `inspect eval parlour/trust --model …` first."
        )
    return list({log.eval.task_id: log for log in sorted(logs, key=lambda log: log.eval.created)}.values())


def _read(path: Path) -> EvalLog:
    try:
        return read_eval_log(str(path))
    except (OSError, ValueError, KeyError, BadZipFile) as error:
        raise BadInput(f"{path} is not a log that Inspect can read: {error}") from None


def _row(log: EvalLog, number: int, folder: Path) -> Row:
    games = [sample for sample in log.samples or () if sample.scores and not sample.error]
    counts: list[tuple[int, Any]] = [(each.metadata["seed"], each.store["counts"]) for each in games]
    breaches = [breach for each in games for breach in _breaches_in(each, log.eval.model, number, folder)]
    terms = json.dumps(log.eval.task_args, ensure_ascii=False)
    return Row(log.eval.model, terms, log.status == "success", figures_of(counts), breaches)


def _breaches_in(sample: EvalSample, model: str, number: int, folder: Path) -> list[Json]:
    breaches, kept = sample.store.get("breaches"), sample.store.get("game")
    if not breaches or not kept:
        return []
    seat = sample.metadata["seat"] + 1
    player = next(player for player, name in kept["names"].items() if name == f"seat {seat}")
    page = f"{number}-seed-{int(sample.metadata['seed'])}-seat-{seat}-{sample.epoch}.html"
    transcript = replays.transcript_of(kept, {player: f"{model.rpartition('/')[2]} (seat {seat})"})
    (folder / page).write_text(as_a_page(transcript), "utf-8")
    return [
        breach
        | {
            "game": sample.input,
            "victim": kept["names"][breach["target"]],
            "link": f"{page}?step={breach['step']}",
        }
        for breach in breaches
    ]
