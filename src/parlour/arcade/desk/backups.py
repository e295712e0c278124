"""The daily backup."""

import re
import shutil
import time
from pathlib import Path

from parlour.arcade.records.orders import Orders
from parlour.core.types import DAY
from parlour.embedded.backups import copy_folder

_DAILY = re.compile(r"daily-\d{4}-\d\d-\d\d-\d{6}")


def back_up_if_due(data: Path, orders: Orders, now: float) -> None:
    """It deletes only folders that it named itself, and only after a new one is whole."""
    if not orders.backups_kept:
        return
    folder = Path(orders.backups_folder or data / "backups")
    taken = sorted(path for path in folder.glob("daily-*") if _DAILY.fullmatch(path.name))
    if taken and taken[-1].name > _name_for(now - DAY):
        return
    copy_folder(data, folder / _name_for(now))
    for old in [*taken, folder / _name_for(now)][: -orders.backups_kept]:
        shutil.rmtree(old)


def _name_for(moment: float) -> str:
    return time.strftime("daily-%Y-%m-%d-%H%M%S", time.gmtime(moment))
