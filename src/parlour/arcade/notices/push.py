"""Web Push: each device's subscription, and posting to it."""

import base64
import hmac
import json
import logging
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from parlour.arcade.notices import services
from parlour.arcade.notices.notices import Burst, Item, Notices
from parlour.arcade.records.store import RecordStore
from parlour.core.errors import BadInput
from parlour.core.records import Record, RecordKind
from parlour.core.room import RoomId
from parlour.core.types import DAY, Address
from parlour.core.wording import with_names

log = logging.getLogger("parlour")

PUSH = "push"
MOST_DEVICES = 10
MOST_WAITING = 1000
LOOKING_FOR = 30.0
"""Seconds after a page last said that it is showing."""
LINES_SHOWN = 4
DEAD = (404, 410)
_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


class Keys(BaseModel):
    p256dh: str = Field(pattern=r"^B[\w-]{86}=?$")
    auth: str = Field(pattern=r"^[\w-]{22}(==)?$")


class Subscription(BaseModel):
    """The body of a record of the kind `push`. With no keys, it ends the subscription."""

    endpoint: str
    keys: Keys | None = None
    off: list[str] = Field([], max_length=100)
    """The labels of the notices that are not wanted."""
    muted: list[str] = Field([], max_length=500)
    token: str = Field("", max_length=66)
    """Only the player's own pages know it. They give it to say that they are showing."""


class Push:
    def __init__(
        self, secret: bytes, records: RecordStore, notices: Notices, name_of_room: Callable[[RoomId], str]
    ) -> None:
        self._secret = secret
        self._records = records
        self._notices = notices
        self._name_of_room = name_of_room
        self.added_services: Collection[str] = ()
        self.contact = "mailto:parlour@localhost"
        """Whom a push service can complain to."""
        self._looking_until: dict[Address, float] = {}
        self._senders = ThreadPoolExecutor(8, "push")
        self._places = threading.Semaphore(MOST_WAITING)
        records.own_kinds[PUSH] = RecordKind(self._check, private=True)
        records.on_record.append(self._hear_record)
        notices.on_burst.append(self._hear_burst)
        notices.listeners.update(
            player for (player,) in records.database.rows("SELECT player FROM subscriptions")
        )

    @cached_property
    def public_key(self) -> str:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

    def note_looking(self, player: Address, token: str, is_looking: bool) -> bool:
        """Notes whether a player is looking. Returns whether they have a device that would otherwise be told."""
        if not any(
            each.token and hmac.compare_digest(each.token.encode(), token.encode())
            for each in self._devices_of(player)
        ):
            return False
        self._looking_until[player] = time.monotonic() + LOOKING_FOR if is_looking else 0
        return True

    def is_looking(self, player: Address) -> bool:
        return time.monotonic() < self._looking_until.get(player, 0)

    def close(self) -> None:
        self._senders.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _vapid(self) -> Any:
        """The key that signs pushes. It comes from the folder's secret, so a backup has it."""
        from cryptography.hazmat.primitives.asymmetric import ec
        from py_vapid import Vapid02

        return Vapid02(
            ec.derive_private_key(int.from_bytes(self._secret) % (_P256_ORDER - 1) + 1, ec.SECP256R1())
        )

    def _check(self, room: object, record: Record) -> None:
        try:
            subscription = Subscription.model_validate_json(record.body)
        except ValidationError as error:
            raise BadInput(f"That is not a push subscription: {error.errors()[0]['msg']}.") from None
        if subscription.keys:
            services.require_known(subscription.endpoint, self.added_services)

    def _hear_record(self, record: Record) -> None:
        if record.kind != PUSH:
            return
        subscription = Subscription.model_validate_json(record.body)
        with self._records.database.transaction() as database:
            database.execute(
                "DELETE FROM subscriptions WHERE endpoint = ? AND player = ?",
                (subscription.endpoint, record.player),
            )
            if subscription.keys:
                database.execute(
                    "REPLACE INTO subscriptions VALUES (?, ?, ?)",
                    (subscription.endpoint, record.player, record.body),
                )
                newest = "SELECT rowid FROM subscriptions WHERE player = ?1 ORDER BY rowid DESC LIMIT ?2"
                database.execute(
                    f"DELETE FROM subscriptions WHERE player = ?1 AND rowid NOT IN ({newest})",
                    (record.player, MOST_DEVICES),
                )
                self._notices.listeners.add(record.player)

    def _devices_of(self, player: Address) -> list[Subscription]:
        rows = self._records.database.rows("SELECT subscription FROM subscriptions WHERE player = ?", player)
        return [Subscription.model_validate_json(body) for (body,) in rows]

    def _hear_burst(self, burst: Burst) -> None:
        if self.is_looking(burst.player):
            return
        for device in self._devices_of(burst.player):
            items = [
                item
                for item in burst.items
                if item.label not in device.off and item.writer not in device.muted
            ]
            if items and self._places.acquire(blocking=False):
                self._senders.submit(self._send, device, self._payload(burst.room_id, items))

    def _payload(self, room_id: RoomId, items: list[Item]) -> bytes:
        lines = list(
            dict.fromkeys(with_names(item.text, self._records.names)[:200] for item in reversed(items))
        )
        more = [f"And {len(lines) - LINES_SHOWN} more"] if len(lines) > LINES_SHOWN else []
        body = "\n".join([*more, *reversed(lines[:LINES_SHOWN])])
        return json.dumps(
            {"title": self._name_of_room(room_id), "body": body, "path": f"/{room_id}"}, ensure_ascii=False
        ).encode()

    def _send(self, device: Subscription, payload: bytes) -> None:
        from pywebpush import WebPusher

        try:
            services.require_known(device.endpoint, self.added_services)  # The host may have taken one away.
            origin = services.origin_of(device.endpoint)
            body = WebPusher(device.model_dump()).encode(payload, "aes128gcm")["body"]
            headers = self._vapid.sign(
                {"aud": origin, "sub": self.contact, "exp": int(time.time()) + DAY // 2}
            )
            headers |= {"Content-Encoding": "aes128gcm", "TTL": str(DAY), "Urgency": "high"}
            with httpx.stream(
                "POST", device.endpoint, content=body, headers=headers, timeout=10, follow_redirects=False
            ) as response:
                status = response.status_code
            if status in DEAD:
                with self._records.database.transaction() as database:
                    database.execute("DELETE FROM subscriptions WHERE endpoint = ?", (device.endpoint,))
            elif status >= 300:
                log.warning("The push service at %s answered HTTP %s.", origin, status)
        except Exception as error:  # Its text may hold the endpoint, which is a secret.
            log.warning("A notice could not be pushed (%s).", type(error).__name__)
        finally:
            self._places.release()
