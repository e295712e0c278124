"""`parlour backup` and `parlour restore`."""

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
    from parlour.embedded.backups import copy_folder
    from parlour.sdk.home import home

    copy_folder(data or home() / "arcade", target)
    say(f"Copied. Open it with `parlour up --data {target}`, and keep it private.")


def restore(
    backup: Annotated[Path, typer.Argument(help="A folder that `parlour backup` made.")],
    data: Data = None,
) -> None:
    """Put a backup in place of an arcade that is stopped, and keep what it replaces."""
    from parlour.embedded import backups
    from parlour.sdk.home import home

    replaced = backups.restore(backup, data or home() / "arcade")
    say("Restored. Start it with `parlour up` as before.")
    if replaced:
        say(f"What was there is now in {replaced}. Never run it beside the restored one.")
