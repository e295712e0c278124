"""Sends what is due. Anyone could, so it is a convenience and holds no power."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from parlour.arcade.entry import Entry
from parlour.arcade.index import Index
from parlour.core.errors import NoDrawYet, Refusal
from parlour.core.game import House
from parlour.core.moves import Action
from parlour.core.types import Address
from parlour.sdk.account import Account

log = logging.getLogger("parlour")

HESITATION = 4.0
"""Where several arcades serve one deployment, each waits up to this long, so that one nearly always goes first."""
RETRIES = (0.0, 2.0, 5.0, 30.0, 300.0)


@dataclass
class _Watch:
    revision: object
    look_at: float
    tries: int = 0


class Keeper:
    def __init__(
        self, account: Account, index: Index, house: Callable[[Entry], House], hesitation: float
    ) -> None:
        self._account = account
        self._index = index
        self._house = house
        self._hesitation = hesitation
        self._random = Random()
        self._watches: dict[str, _Watch] = {}

    def work(self) -> None:
        for entry in self._index.all_entries():
            now, watch = self._account.connection.now(), self._watches.get(entry.topic)
            with self._index.lock:
                revision = entry.revision(now)
                if watch is None or watch.revision is not revision:
                    # A busy room must not put off its chores for ever.
                    look_at = min(
                        watch.look_at if watch else math.inf,
                        time.monotonic() + self._random.uniform(0, self._hesitation),
                    )
                    watch = self._watches[entry.topic] = _Watch(revision, look_at)
                if time.monotonic() < watch.look_at:
                    continue
                room = entry.room.copy()
            chores = list(entry.game.chores(room, now, self._house(entry)))
            waits_for_a_draw = [self._send(entry, player, action) for player, action in chores]
            watch.tries = 0 if any(waits_for_a_draw) else min(watch.tries + 1, len(RETRIES) - 1)
            pause = RETRIES[watch.tries] + self._random.uniform(0, self._hesitation)
            watch.look_at = time.monotonic() + pause if chores else math.inf

    def _send(self, entry: Entry, player: Address | None, action: Action) -> bool:
        """Returns whether it has to wait for a draw."""
        client = entry.game.client()(self._account, entry.id)
        client.player = player or client.player
        try:
            client.act(action)
        except NoDrawYet:
            return True
        except Refusal as refusal:  # Most often, somebody else did it first.
            if not refusal.code:
                log.warning("The keeper could not %s in %s: %s", action.verb(), entry.topic, refusal)
        return False
