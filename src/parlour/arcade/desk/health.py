"""How the arcade's parts are doing, a line for each."""

import shutil
import time
from pathlib import Path
from typing import NamedTuple

from parlour.core.types import WEEK
from parlour.core.wording import span
from parlour.embedded.folder import LAST_BACKUP

LITTLE_SPACE = 500 * 10**6


class Check(NamedTuple):
    part: str
    is_well: bool
    text: str


def of_the_folder(data: Path) -> list[Check]:
    free, used = shutil.disk_usage(data).free, sum(path.stat().st_size for path in data.glob("*.sqlite"))
    disk = Check(
        "disk",
        free > LITTLE_SPACE,
        f"The arcade takes {used / 1e6:,.0f} MB, and {free / 1e9:,.1f} GB is free.",
    )
    if not (data / LAST_BACKUP).exists():
        return [disk, Check("backup", False, "No backup has been taken.")]
    age = max(0, int(time.time() - (data / LAST_BACKUP).stat().st_mtime))
    return [disk, Check("backup", age < WEEK, f"The last was taken {span(age)} ago.")]
