"""The daily backup."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from parlour.arcade.backups.copies import DATABASES, DRAFT, USUAL_FOLDER, back_up, stamp
from parlour.arcade.desk.health import LITTLE_SPACE
from parlour.arcade.records.orders import Orders
from parlour.core.errors import Unavailable
from parlour.core.types import DAY
from parlour.embedded.folder import secret_of
from parlour.storage.failures import explained

_DAILY = re.compile(r"daily-\d{4}-\d\d-\d\d-\d{6}")


def back_up_if_due(data: Path, orders: Orders, now: float) -> None:
    """Takes a backup if the last day has none. It deletes only this arcade's daily ones, and never the newest.

    One that is dated in the future was taken by a wrong clock. It does not count as today's, and goes first.
    """
    if not orders.backups_kept:
        return
    folder = Path(orders.backups_folder or data / USUAL_FOLDER)
    today, yesterday = f"daily-{stamp(now)}", f"daily-{stamp(now - DAY)}"
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        taken = sorted(_daily_backups_of(data, folder), key=lambda path: (path.name <= today, path.name))
        if (taken and yesterday < taken[-1].name <= today) or (folder / today).exists():
            return
        _remove_abandoned_drafts(folder, now)
        while len(taken) > 1 and not _has_room(data, folder):
            shutil.rmtree(taken.pop(0))
        if not _has_room(data, folder):
            raise Unavailable(
                f"No backup was taken, since it would nearly fill the disk of {folder}. "
                "Free some space, or name another folder with `parlour host backups --to`."
            )
        back_up(data, folder / today, now)
        for old in [*taken, folder / today][: -orders.backups_kept]:
            shutil.rmtree(old)


def _daily_backups_of(data: Path, folder: Path) -> list[Path]:
    """This arcade's daily backups. Several arcades may keep theirs in one folder."""
    secret, found = secret_of(data), []
    for path in folder.iterdir():
        with suppress(Unavailable):
            if _DAILY.fullmatch(path.name) and secret_of(path) == secret:
                found.append(path)
    return found


def _has_room(data: Path, folder: Path) -> bool:
    needed = sum(path.stat().st_size for name in DATABASES for path in data.glob(f"{name}*"))
    return shutil.disk_usage(folder).free - needed > LITTLE_SPACE


def _remove_abandoned_drafts(folder: Path, now: float) -> None:
    """Deletes what a kill in the middle of a backup left behind."""
    for draft in folder.glob(f"{DRAFT}*"):
        if draft.stat().st_mtime < now - DAY / 2:
            shutil.rmtree(draft)
