"""The daily check of the files, some of which are too large to check at a start."""

import logging
import time

from parlour.core.types import DAY
from parlour.embedded.folder import Folder
from parlour.storage.database import require_sound
from parlour.storage.failures import Damaged

log = logging.getLogger("parlour")

FIRST_AFTER = 600


class FileCheck:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._due = time.monotonic() + FIRST_AFTER
        self.trouble: str | None = None

    def work(self) -> None:
        if time.monotonic() < self._due:
            return
        self._due, self.trouble = time.monotonic() + DAY, None
        for path in (self._folder.index, self._folder.records, self._folder.journal):
            try:
                if path.exists():
                    require_sound(path)
            except Damaged as error:
                is_a_cache = path == self._folder.index
                self.trouble = (
                    f"{path} is damaged. Stop the arcade and delete it: it is only a cache."
                    if is_a_cache
                    else str(error)
                )
                log.error("%s", self.trouble)
