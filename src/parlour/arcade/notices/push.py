"""Web Push: each device's subscription, and posting to it."""

import base64
import hashlib
import hmac
import json
import time
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from parlour.arcade.notices import services
from parlour.arcade.notices.carriers import Message, no_answer, require_taken
from parlour.arcade.notices.outbox import Destination, Letter
from parlour.arcade.records.store import RecordStore
from parlour.core.errors import BadInput
from parlour.core.records import Record, RecordKind
from parlour.core.room import RoomId
from parlour.core.types import DAY, Address, Seconds
from parlour.core.wording import with_names

PUSH = "push"
MOST_DEVICES = 10
LOOKING_FOR = 30.0
"""Seconds after a page last said that it is showing."""
BURST_SECONDS = 3.0
SECONDS_BETWEEN_NOTICES = 20.0
LINES_SHOWN = 4
DEAD = (404, 410)
TOKEN_LASTS = DAY // 2
"""A token is used for half of that. Apple asks for a new one at most hourly."""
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

    def wants(self, letter: Letter) -> bool:
        return letter.label not in self.off and letter.writer not in self.muted


class Push:
    """The carrier for players' browsers. A destination is a room on a device, at that device's push service."""

    def __init__(
        self,
        secret: bytes,
        records: RecordStore,
        name_of_room: Callable[[RoomId], str],
        now: Callable[[], Seconds],
        added_services: Collection[str],
        contact: str,
    ) -> None:
        self._secret = secret
        self._records = records
        self._name_of_room = name_of_room
        self._now = now
        self.added_services = added_services
        self._contact = contact
        self._looking_until: dict[Address, float] = {}
        self._tokens: dict[str, tuple[float, dict[str, str]]] = {}
        records.own_kinds[PUSH] = RecordKind(self._check, private=True)
        records.on_record.append(self._hear_record)

    @property
    def gathers_for(self) -> float:
        return BURST_SECONDS

    @property
    def pause(self) -> float:
        return SECONDS_BETWEEN_NOTICES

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

    def destinations_of(self, letter: Letter) -> list[Destination]:
        return [
            Destination(services.origin_of(device.endpoint), f"{letter.room_id} {device.endpoint}")
            for device in (self._devices_of(letter.player) if letter.player else ())
            if device.wants(letter)
        ]

    def serves(self, destination: Destination) -> bool:
        return services.is_known(destination.service, self.added_services)

    def compose(self, destination: Destination, letters: Mapping[int, Letter]) -> Message:
        wanted = [
            letter
            for letter in letters.values()
            if letter.player
            and not self.is_looking(letter.player)
            and destination in self.destinations_of(letter)
        ]
        return Message(list(letters), self._body(wanted), wanted)

    def send(self, destination: Destination, message: Message) -> float:
        from pywebpush import WebPusher

        endpoint = destination.address.partition(" ")[2]
        query = "SELECT subscription FROM subscriptions WHERE endpoint = ?"
        for (subscription,) in self._records.database.rows(query, endpoint):
            body = WebPusher(json.loads(subscription)).encode(self._payload(message), "aes128gcm")["body"]
            headers = self._token_for(destination.service) | self._headers(message.letters)
            try:
                with httpx.stream("POST", endpoint, content=body, headers=headers, timeout=10) as response:
                    if response.status_code not in DEAD:
                        require_taken(response)
                        return 0.0
            except httpx.HTTPError as error:
                raise no_answer(error) from None
            with self._records.database.transaction() as database:
                database.execute("DELETE FROM subscriptions WHERE endpoint = ?", (endpoint,))
        return 0.0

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

    def _devices_of(self, player: Address) -> list[Subscription]:
        rows = self._records.database.rows("SELECT subscription FROM subscriptions WHERE player = ?", player)
        return [Subscription.model_validate_json(body) for (body,) in rows]

    def _body(self, letters: list[Letter]) -> str:
        latest_first = [with_names(letter.text, self._records.names)[:200] for letter in reversed(letters)]
        lines = list(dict.fromkeys(latest_first))
        more = [f"And {len(lines) - LINES_SHOWN} more"] if len(lines) > LINES_SHOWN else []
        return "\n".join([*more, *reversed(lines[:LINES_SHOWN])])

    def _payload(self, message: Message) -> bytes:
        """What the device is sent. If it arrives after `expires`, the device shows `lasting` in place of `body`."""
        room_id = message.letters[0].room_id
        payload: dict[str, object] = {
            "title": self._name_of_room(room_id),
            "body": message.text,
            "path": f"/{room_id}",
        }
        if deadlines := [letter.until for letter in message.letters if letter.until]:
            payload["expires"] = int(time.time()) + min(deadlines) - self._now()
            payload["lasting"] = self._body([letter for letter in message.letters if not letter.until])
        return json.dumps(payload, ensure_ascii=False).encode()

    def _headers(self, letters: list[Letter]) -> dict[str, str]:
        """A push that only tells of a deadline lives until then, and the room's next such push replaces it (RFC 8030)."""
        headers = {"Content-Encoding": "aes128gcm", "TTL": str(DAY), "Urgency": "high"}
        deadlines = [letter.until for letter in letters if letter.until]
        if len(deadlines) == len(letters):
            headers["TTL"] = str(max(0, max(deadlines) - self._now()))
            headers["Topic"] = hashlib.sha256(self._secret + str(letters[0].room_id).encode()).hexdigest()[
                :32
            ]
        return headers

    def _token_for(self, service: str) -> dict[str, str]:
        signed_at, headers = self._tokens.get(service, (0.0, {}))
        if not 0 <= time.time() - signed_at < TOKEN_LASTS / 2:
            claims = {"aud": service, "sub": self._contact, "exp": int(time.time()) + TOKEN_LASTS}
            headers = self._vapid.sign(claims)
            self._tokens[service] = time.time(), headers
        return headers
