"""A room as JSON. The caller holds the index's lock."""

import json
from collections.abc import Mapping
from typing import Any

from parlour.arcade.arcade import Arcade
from parlour.arcade.entry import Entry
from parlour.core.types import ADDRESS, Address, Json, Seconds


def state(arcade: Arcade, entry: Entry, at: Seconds | None = None) -> Json:
    clock = at or arcade.chain.clock()
    progress = {"steps": entry.steps, "talk": arcade.records.last_message.get(entry.topic, 0), "clock": clock}
    return (
        entry.game.document(entry.room, max(int(clock), entry.time))
        | progress
        | ({} if at else {"block": arcade.index.block})
    )


def with_names(document: Json, names: Mapping[Address, str]) -> bytes:
    """The document, with the name of each player in it under `names`."""
    text = encode(document)
    known = {address: names[address] for address in set(ADDRESS.findall(text)) if address in names}
    return f'{text[:-1]},"names":{encode(known)}}}'.encode()


def encode(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
