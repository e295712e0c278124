"""`parlour backup`."""

from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.output import say


def backup(
    target: Annotated[Path, typer.Argument(help="A folder that does not exist yet.")],
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where the arcade is kept.")] = None,
) -> None:
    """Copy an arcade, running or not."""
    from parlour.embedded.folder import copy_folder
    from parlour.sdk.home import home

    copy_folder(data or home() / "arcade", target)
    say(f"Copied. Open it with `parlour up --data {target}`, and keep it private.")
