"""What a game keeps off the chain: its guest list, of which the chain has only the root, and the call for bots."""

from collections.abc import Callable
from dataclasses import replace

from parlour.games.tanks.rules import guests
from parlour.games.tanks.rules.battle import Battle
from parlour.kit import INVITATION, Record, RecordKind, Refusal


def add_the_guest_list(battle: Battle, records: Callable[[str], list[Record]]) -> None:
    if battle.settings.guest_root and not battle.started:
        for record in records(guests.RECORD):
            battle.settings = replace(battle.settings, guests=tuple(guests.addresses_in(record.body)))


def _check_guests(battle: Battle, record: Record) -> None:
    listed = guests.addresses_in(record.body)
    if record.player != battle.creator or not listed or guests.root(listed) != battle.settings.guest_root:
        raise Refusal("Only the creator can file a guest list, and it must have the game's root.")


def _check_bots(battle: Battle, record: Record) -> None:
    if record.player != battle.creator:
        raise Refusal("Only the creator can invite the house bots.")


KINDS = {guests.RECORD: RecordKind(_check_guests), INVITATION: RecordKind(_check_bots)}
