"""When each player was last seen. It is saved only now and then, since a lost minute does not matter."""

import time
from collections.abc import Iterable

from parlour.core.types import Address
from parlour.storage.database import Database


class Visits:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[Address, int] = {}

    def note(self, players: Iterable[Address]) -> None:
        self._unsaved.update(dict.fromkeys(players, int(time.time())))

    def drop(self, player: Address) -> None:
        self._unsaved.pop(player, None)

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        if unsaved:
            with self._database.transaction() as database:
                database.executemany("REPLACE INTO visits VALUES (?, ?)", list(unsaved.items()))

    def last_seen(self) -> dict[Address, int]:
        return dict(self._database.rows("SELECT * FROM visits")) | self._unsaved
