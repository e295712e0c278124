"""Who is called what: the names that players signed, unless the host has overruled them."""

import re
from collections.abc import Callable, Set

from parlour.admission import limits
from parlour.admission.meter import Meter
from parlour.arcade.records.lookalikes import looks_of, require_visible
from parlour.arcade.records.orders import Orders
from parlour.arcade.replies.rooms import Rename
from parlour.core.errors import Refusal
from parlour.core.names import BOT_NAMES, BOT_SUFFIX, check_name, folded
from parlour.core.types import WEEK, Address, Seconds
from parlour.storage.database import Database

HELD_FOR = WEEK
MOST_HELD = 3
"""For one player, so that nobody can hoard names."""
KEPT_BACK = ("You", "Everyone", "Nobody", "The house", "The host", *BOT_NAMES)
_STAND_IN = re.compile("player [0-9a-f]{4}")


class Names:
    def __init__(
        self,
        database: Database,
        orders: Orders,
        now: Callable[[], Seconds],
        is_of_the_house: Callable[[Address], bool],
    ) -> None:
        self._database = database
        self._orders = orders
        self._now = now
        self._is_of_the_house = is_of_the_house
        self._renames_by_player = Meter(limits.RENAMES_BY_PLAYER)
        self.current: dict[Address, str] = {}
        self._overruled: set[Address] = set()
        self._changes: dict[Address, list[Rename]] = {}
        for player, was, is_now, time in database.rows("SELECT * FROM renames ORDER BY rowid"):
            self._remember(player, was, is_now, time)
        self.reload()

    def reload(self) -> None:
        """Reads the names again, after the host has acted or a player has been forgotten."""
        current, self._overruled = {}, set(self._orders.renamed)
        for number, player, name in self._database.rows(
            "SELECT number, player, body FROM records WHERE topic = 'arcade' AND kind = 'name'"
        ):
            given, last_record = self._orders.renamed.get(player, (name, 0))
            current[player] = given if number <= last_record else name
            if number > last_record:
                self._overruled.discard(player)
        self.current.update(current)
        for player in self.current.keys() - current.keys():
            del self.current[player]
            self._changes.pop(player, None)

    def fixed_by_the_host(self, player: Address) -> str:
        """The name that the host has given a player and holds them to, or an empty text."""
        if player in self._orders.held_to_a_name and player in self._overruled:
            return self._orders.renamed[player][0]
        return ""

    def check_their_own_choice(self, player: Address, name: str) -> None:
        if given := self.fixed_by_the_host(player):
            raise Refusal(f"The host has named you {given}, and only the host can change that.")
        self.check(player, name)

    def check(self, player: Address, name: str) -> None:
        if name == self.current.get(player):  # It may be older than these rules.
            return
        check_name(name)
        if not self._is_of_the_house(player):
            require_visible(name)
            self._require_not_kept_back(name)
            self.require_unlike_the_others(player, name)

    def take(self, player: Address, name: str) -> None:
        """Gives a player a name. Call it in the transaction that keeps the record."""
        was = self.current.get(player, name)
        if was != name:
            if not self._renames_by_player.take(player):
                raise Refusal("You have changed your name too often. Try again in ten minutes.")
            with self._database.transaction() as database:
                database.execute("INSERT INTO renames VALUES (?, ?, ?, ?)", (player, was, name, self._now()))
            self._remember(player, was, name, self._now())
        self.current[player] = name

    def changes(self, players: Set[Address], since: Seconds) -> list[Rename]:
        """Those players' changes of name, the oldest first. A name that the host took away is not repeated."""
        renamed = (players & self._changes.keys()) - self._orders.renamed.keys()
        found = [change for player in renamed for change in self._changes[player] if change["time"] >= since]
        return sorted(found, key=lambda change: change["time"])

    def _remember(self, player: Address, was: str, is_now: str, time: Seconds) -> None:
        change: Rename = {"player": player, "was": was, "is_now": is_now, "time": time}
        self._changes[player] = [*self._changes.get(player, ()), change][-MOST_HELD:]

    def _require_not_kept_back(self, name: str) -> None:
        looks = looks_of(name)
        if any(look.endswith(BOT_SUFFIX.strip()) for look in looks):
            raise Refusal(f"Names that end in{BOT_SUFFIX} are for the house bots.")
        if _STAND_IN.fullmatch(folded(name)) or any(looks & looks_of(word) for word in KEPT_BACK):
            raise Refusal(f"{name} is kept back, since the page or a house bot uses it. Pick another name.")

    def require_unlike_the_others(self, player: Address, name: str) -> None:
        looks = looks_of(name)
        for other, theirs in list(self.current.items()):
            if other != player and looks & looks_of(theirs):
                clash = (
                    f"is already called {name}"
                    if folded(theirs) == folded(name)
                    else f"is called {theirs}, which looks the same"
                )
                raise Refusal(f"Somebody here {clash}. Pick another name.")
        for change in self.changes(self._changes.keys() - {player}, self._now() - HELD_FOR):
            if looks & looks_of(change["was"]):
                raise Refusal(
                    f"Somebody here was called {change['was']} until lately, so that name is held for a week."
                )
