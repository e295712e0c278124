"""Spoken promises: talk in a fixed form, which nothing enforces."""

import re
from collections.abc import Callable
from contextlib import suppress

from parlour.core.talk import Message
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import Address, BadInput, Json, Seconds

_FORM = re.compile(
    r"\bI\s+(?:will\s+not|won['\u2019]t)\s+shoot\s+(.{1,44}?)\s+before\s+epoch\s+(\d{1,7})\b", re.IGNORECASE
)


def made_in(battle: Battle, message: Message, now: Seconds, find: Callable[[str], Address]) -> list[Json]:
    """The promises in a message: who makes each, to which tank, and the first epoch in which it no longer holds."""
    if battle.phase(now) != "playing" or message.sender not in battle.tanks:
        return []
    return [
        {"player": message.sender, "target": target, "before": int(epoch)}
        for whom, epoch in _FORM.findall(message.text)
        for target in _tanks_meant(battle, message, whom, find)
        if target != message.sender and int(epoch) > battle.epoch(now)
    ]


def is_broken_by(promise: Json, note: Json) -> bool:
    if note["kind"] != "shot":
        return False
    shot = note["data"]
    is_between_them = (shot["player"], shot["target"]) == (promise["player"], promise["target"])
    return bool(is_between_them and shot["epoch"] < promise["before"])


def _tanks_meant(
    battle: Battle, message: Message, whom: str, find: Callable[[str], Address]
) -> list[Address]:
    """In public, "you" is everyone who reads it."""
    if whom.lower() == "you" and message.recipient:
        return [message.recipient] if message.recipient in battle.tanks else []
    if whom.lower() in ("you", "anyone"):
        return [tank.player for tank in battle.living()]
    for name in (whom, whom.strip('"')):
        with suppress(BadInput):
            target = find(name)
            return [target] if target in battle.tanks else []
    return []
