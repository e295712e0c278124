"""An arcade's HTTP API. It is quick to import, since `show` and `list` need nothing else."""

import math
import os
import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs, quote, urlsplit

import httpx

from parlour.chain.rpc import http_client
from parlour.core.errors import (
    BadInput,
    Diverged,
    NoSuchRoom,
    NotInvited,
    NotYours,
    ParlourError,
    QuotaSpent,
    Refusal,
    StaleSerial,
    Unavailable,
)
from parlour.core.records import Record
from parlour.core.types import INVITE_COOKIE, PASS_HEADER, Address, Json, Seconds

if TYPE_CHECKING:
    from parlour.sdk.signer import Signer


class Api:
    def __init__(self, url: str, bearer: str | None = None) -> None:
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise BadInput(f"{url!r} is not an arcade's address. One looks like http://127.0.0.1:8000.")
        self.url = f"{parts.scheme}://{parts.netloc}"  # People paste a game's link.
        invite = parse_qs(parts.query).get("invite", [os.environ.get("PARLOUR_INVITE", "")])[0]
        self._invite = quote(invite)
        self._passes: dict[Address, str] = {}
        self.named: set[Address] = set()
        """The players who had a name when they were introduced."""
        self.clock_keeps_for = 0.0
        """Seconds for which `now` counts on from its last reading, and does not ask again."""
        self._clock, self._clock_read_at = 0.0, -math.inf
        self.http = http_client(self.url)
        if invite:
            self.http.headers["Cookie"] = f"{INVITE_COOKIE}={self._invite}"
        if bearer:
            self.http.headers["Authorization"] = f"Bearer {bearer}"

    def link(self, path: str) -> str:
        return f"{self.url}/{path}" + (f"?invite={self._invite}" if self._invite else "")

    def introduce(self, signer: "Signer") -> None:
        """Gets a player's pass. The first also opens the door for every later request."""
        if signer.player not in self._passes:
            visit = self.post("visits", asdict(signer.visit()))
            self._passes[signer.player] = visit["pass"]
            if visit["name"]:
                self.named.add(signer.player)
            self._invite = visit["invite"] or self._invite
            self.http.headers.setdefault(PASS_HEADER, visit["pass"])

    def get(self, path: str, *, as_player: Address | None = None, **query: Any) -> Any:
        headers = {PASS_HEADER: self._passes[as_player]} if as_player and as_player in self._passes else {}
        params = {name: value for name, value in query.items() if value is not None}
        return self._request("GET", path, params=params, headers=headers)

    def post(self, path: str, body: Any) -> Any:
        return self._request("POST", path, json=body)

    def download(self, path: str) -> bytes:
        """The file that a POST makes."""
        content: bytes = self._request("POST", path, is_a_file=True)
        return content

    def about(self) -> Json:
        """What the arcade says of itself, less the catalogue that only the page needs."""
        about: Json = self.get("arcade", catalogue=False)
        self._clock, self._clock_read_at = about["clock"], time.monotonic()
        return about

    def now(self) -> Seconds:
        age = time.monotonic() - self._clock_read_at
        if age < self.clock_keeps_for:
            return int(self._clock + age)
        return int(self.get("health")["clock"])

    def copy(self) -> str:
        return str(self.get("health")["copy"])

    def signature(self, round: int) -> tuple[int, int] | None:
        signature = self.get(f"beacon/{round}")["signature"]
        return (int(signature[:64], 16), int(signature[64:], 16)) if signature else None

    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        return [Record(**record) for record in self.get("records", topic=topic, kind=kind, player=player)]

    def talk(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        return [
            (each.pop("number"), Record(**each))
            for each in self.get(f"{topic}/talk", as_player=player, player=player, after=after)
        ]

    def add(self, record: Record) -> None:
        self.post("records", asdict(record))

    def _request(self, method: str, path: str, *, is_a_file: bool = False, **options: Any) -> Any:
        try:
            response = self.http.request(method, f"{self.url}/api/{path}", **options)
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Unavailable(
                f"No arcade answers at {self.url}. Start one with `parlour up`, or give its address with --url."
            ) from None
        if is_a_file and response.is_success:
            return response.content
        try:
            body = response.json()
            if response.is_success:
                return body
            error = _error_in(body, response.status_code)
        except (ValueError, KeyError, TypeError):
            raise Unavailable(
                f"{self.url} did not answer as an arcade (HTTP {response.status_code})."
            ) from None
        raise error


def _error_in(problem: Json, status: int) -> ParlourError:
    sentence = str(problem["error"])
    match problem.get("code"):
        case "stale_serial":
            return StaleSerial(problem["latest"])
        case "not_invited":
            return NotInvited(sentence)
        case "not_yours":
            return NotYours(sentence)
        case "diverged":
            return Diverged(sentence)
        case "quota_spent":
            return QuotaSpent(sentence)
    if status in (400, 413, 421):
        return BadInput(sentence)
    if status >= 429:
        return Unavailable(sentence)
    return NoSuchRoom(sentence) if status == 404 else Refusal(sentence)
