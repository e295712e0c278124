"""`parlour backup` and `parlour restore`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.options import Data
from parlour.cli.output import say


def backup(
    target: Annotated[Path, typer.Argument(help="A folder that does not exist yet.")],
    data: Data = None,
) -> None:
    """Copy an arcade, running or not."""
    from parlour.arcade.backups.copies import back_up
    from parlour.sdk.home import home

    back_up(data or home() / "arcade", target, time.time())
    say(f"Copied. Open it with `parlour up --data {target}`, and keep it private.")


def restore(
    backup: Annotated[Path, typer.Argument(help="A folder that `parlour backup` made.")],
    data: Data = None,
) -> None:
    """Put a backup in place of an arcade that is stopped, and keep what it replaces."""
    from parlour.arcade.backups import restoring
    from parlour.sdk.home import home

    news = restoring.restore(backup, data or home() / "arcade")
    say("\n".join(["Restored. Start it with `parlour up` as before.", *news]))
