"""Sends what is due. Anyone could, so it is a convenience and holds no power."""

import logging
import threading
import time
from collections.abc import Callable
from random import Random

from parlour.admission import limits
from parlour.admission.meter import Meter
from parlour.arcade.agenda import Agenda
from parlour.arcade.index.index import Index
from parlour.arcade.index.snapshot import Snapshot
from parlour.core.errors import Diverged, NoDrawYet, NoSuchRoom, ParlourError, Refusal
from parlour.core.game.chores import keepers_chores
from parlour.core.game.parts import House
from parlour.core.game.rules import Due
from parlour.core.room import RoomId
from parlour.core.seals import Open
from parlour.core.types import Address
from parlour.sdk.account import Account
from parlour.sdk.client import client_class

log = logging.getLogger("parlour")

SOON = 0.2
"""Seconds after a change, so that one look serves for a busy room's next moves too."""
HESITATION = 4.0
"""Where several arcades serve one deployment, each waits up to this long, so that one nearly always goes first."""
RETRIES = (2.0, 5.0, 30.0, 300.0)
"""Seconds before each further look at a room that has not changed, though something was due there."""
LONGEST_WAIT = 120.0
"""For a schedule. The real clock can jump, as when a laptop wakes."""


class Keeper:
    def __init__(
        self,
        account: Account,
        index: Index,
        house: Callable[[RoomId], House],
        real_clock: Callable[[], float],
        is_ours: Callable[[Address], bool],
    ) -> None:
        """`is_ours` says for whose rooms its gas may be spent without limit."""
        self._is_ours = is_ours
        self._chores_for_strangers = Meter(limits.CHORES_FOR_STRANGERS)
        self._account = account
        self._index = index
        self._house = house
        self._real_clock = real_clock
        self._hesitation = 0 if account.connection.deployment.policy.has_one_keeper else HESITATION
        self._random = Random()
        self.alarm = threading.Event()
        self._agenda: Agenda[RoomId] = Agenda(self.alarm)
        self.troubles: dict[RoomId, str] = {}
        """The rooms whose last chore failed, and why."""
        self._tries: dict[RoomId, int] = {}
        index.on_change.append(self._hear_of_a_change)
        for room_id in index.live_rooms():
            self._hear_of_a_change(room_id)

    def work(self) -> float:
        for room_id in self._agenda.take_due_for_a_second(time.monotonic()):
            self.troubles.pop(room_id, None)
            try:
                self._attend(self._index.snapshot(room_id))
            except (NoSuchRoom, Diverged):
                continue
            except Exception as error:  # One room's trouble must not stop the others.
                unforeseen = not isinstance(error, ParlourError)
                log.warning("The keeper will try %s again: %s", room_id, error, exc_info=unforeseen)
                self.troubles[room_id] = str(error)
                self._try_again_later(room_id)
        return self._agenda.next_time() - time.monotonic()

    def _hear_of_a_change(self, room_id: RoomId) -> None:
        self._tries.pop(room_id, None)
        self._look_after(room_id, SOON)

    def _look_after(self, room_id: RoomId, seconds: float) -> None:
        self._agenda.add(room_id, time.monotonic() + seconds + self._random.uniform(0, self._hesitation))

    def _try_again_later(self, room_id: RoomId) -> None:
        tries = self._tries.get(room_id, 0)
        self._tries[room_id] = min(tries + 1, len(RETRIES) - 1)
        self._look_after(room_id, RETRIES[tries])

    def _attend(self, snapshot: Snapshot) -> None:
        snapshot.require_playable()
        room_id = snapshot.room_id
        chores = list(keepers_chores(snapshot.game, snapshot.room, snapshot.time, self._house(room_id)))
        scheduled, wait = snapshot.game.keep_time(
            snapshot.room, self._account.player, snapshot.time, self._real_clock()
        )
        if scheduled:
            chores.append(Due(scheduled))
        if wait is not None:
            self._look_after(room_id, min(wait, LONGEST_WAIT))
        if chores and not self._may_pay_for(snapshot):
            self._look_after(room_id, RETRIES[-1])
            return
        for due in chores:
            try:
                self._send(snapshot, due)
                break  # The other rooms have their turn. The change brings this one back for its next chore.
            except NoDrawYet:
                self._look_after(room_id, SOON)
                if isinstance(
                    due.action, Open
                ):  # Until it has tried every seal, it starts no time to forfeit.
                    break
            except Refusal as refusal:  # Most often, somebody else did it first.
                if not refusal.code:
                    log.warning("The keeper could not %s in %s: %s", due.action.verb(), room_id, refusal)
        if chores:
            self._try_again_later(room_id)

    def _may_pay_for(self, snapshot: Snapshot) -> bool:
        """Whether to spend gas on a room. Anyone can open one on a public chain, so strangers get only a little."""
        room = snapshot.room
        players = {room.creator, *room.ledger.net, *snapshot.game.summary(room, snapshot.time).players}
        return any(map(self._is_ours, players)) or self._chores_for_strangers.take("")

    def _send(self, snapshot: Snapshot, due: Due) -> None:
        client = client_class(snapshot.game)(self._account, snapshot.room_id.id)
        client.player = due.player or client.player
        client.act(due.action)
