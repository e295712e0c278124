"""`parlour scenario`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.options import AsJson
from parlour.cli.output import complain, say
from parlour.core.errors import BadInput


class On(StrEnum):
    contracts = "contracts"
    model = "model"


def scenario(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False, help="Scenario files.")],
    as_json: AsJson = False,
    on: Annotated[On, typer.Option(help="The real contracts, or the Python rules.")] = On.contracts,
) -> None:
    """Play games that are written down, and check each step."""
    from parlour.scenarios import file, runner

    status = 0
    for path in files:
        try:
            outcome = runner.run(file.read(path), on.value)
            failure = outcome.failure and f"{path}: {outcome.failure}"
            status = max(status, 1 if failure else 0)
        except BadInput as error:
            outcome, failure, status = runner.Outcome(), str(error), 2
        if failure:
            complain(failure)
        if as_json:
            line = {
                "file": str(path),
                "ok": not failure,
                "create_gas": outcome.create_gas,
                "gas": outcome.gas,
            }
            say(json.dumps(line | ({"error": failure} if failure else {})))
        elif not failure:
            say(f"{path}: ok")
    raise typer.Exit(status)
