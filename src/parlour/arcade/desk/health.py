"""How the arcade's parts are doing, a line for each."""

import logging
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from parlour.core.types import WEEK
from parlour.core.wording import span
from parlour.embedded import audit
from parlour.embedded.folder import LAST_BACKUP

LITTLE_SPACE = 500 * 10**6


class Check(NamedTuple):
    part: str
    is_well: bool
    text: str


class Warnings(dict[str, str]):
    """What has been noticed since the start, by part. Each is logged once, and stays on the desk."""

    def add(self, part: str, text: str) -> None:
        self[part] = text
        logging.getLogger("parlour").warning("%s", text)


def of_the_folder(data: Path) -> list[Check]:
    free, used = shutil.disk_usage(data).free, sum(path.stat().st_size for path in data.glob("*.sqlite"))
    disk = Check(
        "disk",
        free > LITTLE_SPACE,
        f"The arcade takes {used / 1e6:,.0f} MB, and {free / 1e9:,.1f} GB is free.",
    )
    checks = [disk, _of_the_backups(data)]
    if finding := audit.finding_in(data):
        checks.append(Check("journal", False, finding))
    return checks


def _of_the_backups(data: Path) -> Check:
    if not (data / LAST_BACKUP).exists():
        return Check("backup", False, "No backup has been taken.")
    age = int(time.time() - (data / LAST_BACKUP).stat().st_mtime)
    if age < 0:
        return Check("backup", False, f"The last is dated {span(-age)} from now, so a clock is or was wrong.")
    return Check("backup", age < WEEK, f"The last was taken {span(age)} ago.")
