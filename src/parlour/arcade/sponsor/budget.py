"""What the sponsor may still spend in a day, and on whom.

Keys cost nothing to make, so a limit for each key is not enough. Half of the budget is therefore **open**
to anyone, and half is **kept** for the players who are seated, in the order in which they first sat down.
Whoever comes later can never shrink an earlier player's part.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import Unsponsored
from parlour.core.types import DAY, WEEK
from parlour.storage.database import Database

MIGRATIONS = [
    """
    CREATE TABLE expenses (id INTEGER PRIMARY KEY, time REAL, payer TEXT, is_kept INTEGER, gwei INTEGER);
    CREATE INDEX expenses_in_order ON expenses (time);
    CREATE TABLE seated (place INTEGER PRIMARY KEY AUTOINCREMENT, payer TEXT UNIQUE, last_move REAL)
    """
]
GWEI = 10**9
"""The file counts in these, since SQLite's integers hold only nine coins' worth of wei."""
HOUSE = "the house"
"""The payer for house bots, and for chores that are in nobody's room. It counts as the first to sit down."""
HALF_OF_THE_KEPT_GOES_TO = 30
"""The first n seated players have n / (n + 30) of the kept half between them."""
SHARE_SPENT = "The host has paid for your share of today's moves."
BUDGET_SPENT = "The host's gas money for today is spent."


class Spending(NamedTuple):
    """What was spent in the last 24 hours, in wei."""

    total: int
    of_the_open_half: int
    biggest_payers: list[tuple[str, int]]


class Budget:
    """The sponsor's accounts. A move's highest cost is written down before it is sent, so a crash cannot lose count."""

    def __init__(self, path: Path, daily: int, clock: Callable[[], float]) -> None:
        """`daily` is in wei, for any 24 hours."""
        self.daily = daily
        self._half = daily // GWEI // 2
        self._clock = clock
        self._database = Database(path, MIGRATIONS)
        self._database.check_unless_large()

    def reserve(self, payer: str, wei: int) -> int:
        """Sets an amount aside, and returns the expense's id. Raises `Unsponsored`."""
        with self._database.transaction() as database:
            is_kept = self.require(payer, wei)
            added = database.execute(
                "INSERT INTO expenses VALUES (NULL, ?, ?, ?, ?)",
                (self._clock(), payer, is_kept, _in_gwei(wei)),
            )
            return added.lastrowid or 0

    def require(self, payer: str, wei: int) -> bool:
        """Raises `Unsponsored` unless the payer may spend that much.

        Returns whether it would come from the kept half. One payer may take half of the open half.
        """
        query = """SELECT total(gwei), total(gwei) FILTER (WHERE NOT is_kept),
                total(gwei) FILTER (WHERE payer = ?1 AND NOT is_kept), total(gwei) FILTER (WHERE payer = ?1 AND is_kept)
            FROM expenses WHERE time > ?2"""
        ((spent, of_the_open, theirs_open, theirs_kept),) = self._database.rows(
            query, payer, self._clock() - DAY
        )
        cost = _in_gwei(wei)
        if spent + cost > 2 * self._half:
            raise Unsponsored(BUDGET_SPENT)
        has_open_left = of_the_open + cost <= self._half
        if has_open_left and theirs_open + cost <= self._half // 2:
            return False
        if theirs_kept + cost <= self._kept_for(payer):
            return True
        raise Unsponsored(SHARE_SPENT if has_open_left or theirs_kept else BUDGET_SPENT)

    def settle(self, costs: dict[int, int]) -> None:
        """Puts true costs, in wei and by expense, in the place of what was reserved."""
        now = self._clock()
        with self._database.transaction() as database:
            database.executemany(
                "UPDATE expenses SET gwei = ?, time = ? WHERE id = ?",
                [(_in_gwei(wei), now, id) for id, wei in costs.items()],
            )
            database.execute("DELETE FROM expenses WHERE time < ?", (now - WEEK,))

    def note_seated(self, players: Collection[str]) -> None:
        """Notes that these players have moved. Each keeps their place until they have made no move for a week."""
        now = self._clock()
        with self._database.transaction() as database:
            database.execute("DELETE FROM seated WHERE last_move < ?", (now - WEEK,))
            database.executemany(
                "INSERT INTO seated VALUES (NULL, ?1, ?2) ON CONFLICT DO UPDATE SET last_move = ?2",
                [(player, now) for player in players],
            )

    def spending(self) -> Spending:
        query = """SELECT payer, sum(gwei), total(gwei) FILTER (WHERE NOT is_kept) FROM expenses WHERE time > ?
            GROUP BY payer ORDER BY 2 DESC"""
        rows = self._database.rows(query, self._clock() - DAY)
        return Spending(
            total=GWEI * sum(gwei for _, gwei, _ in rows),
            of_the_open_half=GWEI * int(sum(gwei for _, _, gwei in rows)),
            biggest_payers=[(payer, GWEI * gwei) for payer, gwei, _ in rows[:3]],
        )

    def close(self) -> None:
        self._database.close()

    def _kept_for(self, payer: str) -> float:
        ahead = 0
        if payer != HOUSE:
            found = self._database.rows("SELECT place FROM seated WHERE payer = ?", payer)
            if not found:
                return 0
            ((players,),) = self._database.rows("SELECT count(*) FROM seated WHERE place < ?", found[0][0])
            ahead = players + 1  # The house is ahead of them all.
        return self._half * (_part_of_the_first(ahead + 1) - _part_of_the_first(ahead))


def _part_of_the_first(players: int) -> float:
    return players / (players + HALF_OF_THE_KEPT_GOES_TO)


def _in_gwei(wei: int) -> int:
    return (wei + GWEI - 1) // GWEI
