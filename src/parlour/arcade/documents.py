"""A room as JSON, with what the arcade's records add to it."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic_core import from_json

from parlour.arcade.index.snapshot import Snapshot
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.rooms import Present
from parlour.core.fields import as_json
from parlour.core.room import RoomId
from parlour.core.types import ADDRESS, Json

RENAMES_SHOWN = 10


class Documents:
    def __init__(
        self,
        records: RecordStore,
        clock: Callable[[], float],
        bots_excuse: Callable[[RoomId], str | None],
        next_on_the_schedule: Callable[[Snapshot], int | None],
    ) -> None:
        self._records = records
        self._clock = clock
        self._bots_excuse = bots_excuse
        self._next_on_the_schedule = next_on_the_schedule

    def past_state(self, snapshot: Snapshot) -> Json:
        game, room, time = snapshot.game, snapshot.room, snapshot.time
        return game.document(room, time) | {
            "edition": snapshot.edition.number,
            "contracts": snapshot.edition.contracts,
            "diverged": snapshot.diverged,
            "awaiting": game.awaiting(room, time)._asdict(),
            "opening_cost": room.ledger.opening,
            "steps": snapshot.steps,
            "talk": self._records.last_message.get(str(snapshot.room_id), 0),
        }

    def present_state(self, snapshot: Snapshot) -> Json:
        recorded = self._records.of_room(str(snapshot.room_id))
        present: Present = {
            "bots": {"invited": recorded["invited"], "excuse": self._bots_excuse(snapshot.room_id)},
            "rematch": self._records.rematches.standing(recorded["rematches"]),
            "title": recorded["title"],
            "loans": recorded["loans"],
            "renames": self._records.naming.changes(snapshot.players, snapshot.opened)[-RENAMES_SHOWN:],
            "next_on_the_schedule": self._next_on_the_schedule(snapshot),
            "block": snapshot.block,
        }
        return {**self.past_state(snapshot), **present, "clock": self._clock()}

    def titled(self, game: str, row: Json) -> Json:
        return row | {"title": self._records.of_room(f"{game}/{row['id']}")["title"]}

    def named(self, document: Mapping[str, Any]) -> Json:
        """The document as plain JSON, with the name of each player in it under `names`."""
        text, names = encode(document), self._records.names
        known = {address: names[address] for address in set(ADDRESS.findall(text)) if address in names}
        return {**from_json(text), "names": known}


def encode(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=as_json)
