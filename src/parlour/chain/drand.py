"""A drand network, and the relays that serve its rounds."""

import random
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

import httpx

from parlour.chain.curve import Point
from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput, Unavailable
from parlour.core.types import Json

PUBLIC_RELAYS = (
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
)
OVERDUE = 30
"""Seconds after a round's time, from which a relay that lacks it counts as down."""
SHUNNED_FOR = 60.0
EVMNET: Json = {
    "hash": "04f1e9062b8a81f848fded9c12306733282b2727ecced50032187751166ec8c3",
    "genesis_time": 1727521075,
    "period": 3,
    "public_key": "07e1d1d335df83fa98462005690372c643340060d205306a9aa8106b6bd0b382"
    "0557ec32c2ad488e4d4f6008f89a346f18492092ccc0d594610de2732c8b808f"
    "0095685ae3a85ba243747b1b2f426049010f6b73a0cf1d389351d5aaaa1047f6"
    "297d3a4f9749b33eb2d904c9d9ebf17224150ddd7abd7567a9bec6c74480ee0b",
}
"""In the form of a relay's `/info`."""


def beacon_values(network: Json, margin: int) -> Json:
    try:
        key = [int(network["public_key"][n : n + 64], 16) for n in range(0, 256, 64)]
        return {
            "key": key,
            "genesis": int(network["genesis_time"]),
            "period": int(network["period"]),
            "margin": margin,
        }
    except (KeyError, TypeError, ValueError):
        raise BadInput(
            "A drand network has a hash, a public_key of 128 bytes, a genesis_time and a period."
        ) from None


class Relays:
    """Asks each relay in turn. They need no trust, since the beacon's contract checks what they serve."""

    def __init__(self, network: Json, given: Sequence[str] = ()) -> None:
        """It uses those that are `given`, or else the deployment's. Parlour's usual one stands for all the public ones."""
        urls = [url for text in given or [network["relay"]] for url in text.replace(",", " ").split()]
        if urls == [PUBLIC_RELAYS[0]]:
            urls = list(PUBLIC_RELAYS)
        for url in urls:
            if not url.startswith(("http://", "https://")):
                raise BadInput("A relay's address starts with http:// or https://.")
        self._network = network
        self._clients = {url.rstrip("/"): http_client(url, timeout=3) for url in urls}
        self._shunned_until = dict.fromkeys(self._clients, 0.0)
        self.trouble: str | None = None
        """Why no relay answered the last request, if none did."""

    def signature(self, round: int) -> Point | None:
        """A round's signature, or `None` until it is out. Raises `Unavailable` if every relay is down."""
        failures = []
        for url in self._in_the_order_to_ask():
            try:
                signature = self._ask(url, round)
            except Unavailable as failure:
                self._shunned_until[url] = time.monotonic() + SHUNNED_FOR
                failures.append(f"{urlsplit(url).hostname} {failure}")  # The rest of a URL may hold a key.
            else:
                self.trouble = None
                return signature
        self.trouble = f"The beacon's relays are down, so draws must wait: {'; '.join(failures)}."
        raise Unavailable(self.trouble)

    def _in_the_order_to_ask(self) -> list[str]:
        """The relays at random, so that a false signature cannot stall a draw. Those that failed lately are last."""
        shuffled = random.sample(list(self._clients), len(self._clients))
        return sorted(shuffled, key=lambda url: self._shunned_until[url] > time.monotonic())

    def _ask(self, url: str, round: int) -> Point | None:
        try:
            response = self._clients[url].get(f"{url}/{self._network['hash']}/public/{round}")
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Unavailable("does not answer") from None
        due = self._network["genesis_time"] + (round - 1) * self._network["period"]
        # Relays answer a request that is too early in several ways, 404, 425 and 500 among them.
        is_early = time.time() < due or (response.is_client_error and time.time() < due + OVERDUE)
        if not response.is_success:
            if is_early:
                return None
            raise Unavailable(f"answers HTTP {response.status_code}")
        try:
            signature = response.json()["signature"]
            return int(signature[:64], 16), int(signature[64:], 16)
        except (KeyError, TypeError, ValueError):
            raise Unavailable("gives no signature") from None
