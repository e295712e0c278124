"""Putting a backup in the place of an arcade's folder."""

import secrets
import shutil
import time
from contextlib import closing
from pathlib import Path

from parlour.arcade.backups.copies import DATABASES, USUAL_FOLDER, copy, stamp
from parlour.arcade.invitations import new_code
from parlour.arcade.records import file as records_file
from parlour.arcade.records import personal
from parlour.arcade.records.orders import Orders
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Address
from parlour.core.wording import listing
from parlour.embedded.folder import is_running, require_an_arcade, secret_of
from parlour.storage.database import Database, format_of
from parlour.storage.failures import Damaged, explained


def restore(backup: Path, data: Path) -> list[str]:
    """Replaces the folder once a copy of the backup has been shown to start. Returns what the host should know."""
    require_an_arcade(backup)
    data = data.resolve()
    _require_replaceable(data, backup)
    if not (backup / "records.sqlite").exists():
        raise Damaged(backup / "records.sqlite", "it is missing or empty")
    suffix = f"{stamp(time.time())}-{secrets.token_hex(2)}"
    incoming = data.with_name(f"{data.name}.restoring-{suffix}")
    replaced = data.with_name(f"{data.name}.replaced-{suffix}")
    try:
        copy(backup, incoming)
    except Unavailable as error:
        raise Unavailable(f"That backup does not start, so nothing was replaced. {error}") from error
    if not data.exists():
        with explained(data):
            incoming.rename(data)
        return []
    with explained(data):
        try:
            news = _carry_the_orders_over(data, incoming) if any(data.iterdir()) else []
            data.rename(replaced)
        except BaseException:
            shutil.rmtree(incoming)
            raise
        incoming.rename(data)
        if (replaced / USUAL_FOLDER).exists():
            (replaced / USUAL_FOLDER).rename(data / USUAL_FOLDER)
    return [*news, f"What was there is now in {replaced}. Never run it beside the restored one."]


def _require_replaceable(data: Path, backup: Path) -> None:
    if data == backup.resolve():
        raise BadInput("The backup and --data are the same folder.")
    if not data.exists():
        return
    if not data.is_dir():
        raise BadInput(f"{data} is not a folder. Give the arcade's folder with --data.")
    if any(data.iterdir()) and not any((data / name).exists() for name in ("arcade.json", *DATABASES)):
        raise BadInput(f"{data} holds other files, and no arcade. Give the arcade's folder with --data.")
    if is_running(data):
        raise Unavailable(f"An arcade is running on {data}. Stop it first.")


def _carry_the_orders_over(data: Path, incoming: Path) -> list[str]:
    """Repeats in the incoming folder what the host has since decided about who gets in."""
    restored = _orders_in(incoming)
    try:
        if secret_of(data) != secret_of(incoming):
            return []
        later = _orders_in(data)
    except Unavailable:
        _give(
            incoming,
            [("desk-secret", "", new_code())] + ([("invite", "", new_code())] if restored.invite else []),
        )
        return [
            "The folder that it replaces cannot be read, so any later bans are lost. The desk's secret and any "
            "invite code may have been changed since, so both are new. `parlour host links` shows them."
        ]
    _forget_again(data, incoming)
    kept = {
        "the bans": _changes("ban", restored.banned, later.banned),
        "the mutes": _changes("mute", restored.muted, later.muted),
    }
    if later.door != restored.door:
        kept["who is let in"] = later.orders_for_the_door()
    if later.desk_salt != restored.desk_salt:
        kept["the desk's secret"] = [("desk-secret", "", later.desk_salt)]
    if (later.backups_kept, later.backups_folder) != (restored.backups_kept, restored.backups_folder):
        kept["the daily backups"] = [("backups", str(later.backups_kept), later.backups_folder)]
    changed = {what: orders for what, orders in kept.items() if orders}
    if not changed:
        return []
    _give(incoming, [order for orders in changed.values() for order in orders])
    return [f"These stay as you last set them: {listing(changed)}."]


def _forget_again(data: Path, incoming: Path) -> None:
    """Deletes from the incoming folder what players have since had deleted."""
    with closing(_orders_file(data)) as database:
        requests = personal.requests_to_forget(database)
    if requests:
        with closing(records_file.open_file(incoming / "records.sqlite")) as database:
            for request in requests - personal.requests_to_forget(database):
                personal.forget(database, request)


def _changes(act: str, before: set[Address], after: set[Address]) -> list[tuple[str, str, str]]:
    return [(act if player in after else f"un{act}", player, "") for player in before ^ after]


def _orders_file(data: Path) -> Database:
    """A folder's records, to read its orders from. It is left in the format that it has."""
    path = data / "records.sqlite"
    format = format_of(path)
    if format == 0:
        raise Damaged(path, "it is missing or empty")
    if format == 1:  # It has no orders.
        return Database(Path(":memory:"), records_file.MIGRATIONS)
    return Database(path, records_file.MIGRATIONS[:format], access="read")


def _orders_in(data: Path) -> Orders:
    with closing(_orders_file(data)) as database:
        orders = Orders(database)
        orders.refresh()
    return orders


def _give(data: Path, acts: list[tuple[str, str, str]]) -> None:
    with closing(records_file.open_file(data / "records.sqlite")) as database:
        for act in acts:
            Orders(database).give(*act)
