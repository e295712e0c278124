"""`python -m parlour.evals LOGS… --output DIR`: the report across models."""

from pathlib import Path
from typing import Annotated

import typer

from parlour.core.errors import ParlourError
from parlour.evals import report


def main(
    logs: Annotated[list[Path], typer.Argument(help="Inspect's logs, or folders of them.")],
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where to write it.")] = Path("trust-report"),
) -> None:
    """Write one table and chart across models, in which each broken promise opens its replay."""
    try:
        print(f"The report is {report.write(logs, output)}")
    except ParlourError as error:
        raise typer.BadParameter(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
