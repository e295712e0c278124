"""An arcade's HTTP API. It is quick to import, since `show` and `list` need nothing else."""

import os
from dataclasses import asdict
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

import httpx

from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput, NoSuchRoom, Refusal, Unavailable
from parlour.core.records import Record
from parlour.core.types import INVITE_COOKIE, Address, Seconds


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
        self.cookies = {INVITE_COOKIE: quote(invite)} if invite else {}
        self._http = http_client(self.url, cookies=self.cookies)
        if bearer:
            self._http.headers["Authorization"] = f"Bearer {bearer}"

    def link(self, path: str) -> str:
        return f"{self.url}/{path}" + "".join(f"?invite={code}" for code in self.cookies.values())

    def get(self, path: str, **query: Any) -> Any:
        return self._request(
            "GET", path, params={name: value for name, value in query.items() if value is not None}
        )

    def post(self, path: str, body: Any) -> Any:
        return self._request("POST", path, json=body)

    def now(self) -> Seconds:
        return int(self.get("health")["clock"])

    def copy(self) -> str:
        return str(self.get("health").get("copy", ""))

    def signature(self, round: int) -> tuple[int, int] | None:
        signature = self.get(f"beacon/{round}")["signature"]
        return (int(signature[:64], 16), int(signature[64:], 16)) if signature else None

    def find(self, topic: str, kind: str, player: Address | None = None) -> list[Record]:
        return [Record(**record) for record in self.get("records", topic=topic, kind=kind, player=player)]

    def talk(self, topic: str, player: Address | None, after: int = 0) -> list[tuple[int, Record]]:
        return [
            (each.pop("number"), Record(**each))
            for each in self.get(f"{topic}/talk", player=player, after=after)
        ]

    def add(self, record: Record) -> None:
        self.post("records", asdict(record))

    def _request(self, method: str, path: str, **options: Any) -> Any:
        try:
            response = self._http.request(method, f"{self.url}/api/{path}", **options)
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Unavailable(
                f"No arcade answers at {self.url}. Start one with `parlour up`, or give its address with --url."
            ) from None
        try:
            body = response.json()
            if response.is_success:
                return body
            message = str(body["error"])
        except (ValueError, KeyError, TypeError):
            raise Unavailable(
                f"{self.url} did not answer as an arcade (HTTP {response.status_code})."
            ) from None
        if response.status_code in (400, 413):
            raise BadInput(message)
        if response.status_code >= 429:
            raise Unavailable(message)
        raise (NoSuchRoom if response.status_code == 404 else Refusal)(message)
