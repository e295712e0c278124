"""A drand network, and a relay that serves its rounds."""

import httpx

from parlour.chain.curve import Point
from parlour.chain.rpc import http_client
from parlour.core.errors import BadInput
from parlour.core.types import Json

RELAY = "https://api.drand.sh"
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


class Relay:
    """It needs no trust, since the beacon's contract checks what it serves."""

    def __init__(self, url: str, network: Json) -> None:
        self._url = f"{url.rstrip('/')}/{network['hash']}/public"
        self._http = http_client(url, timeout=5)

    def signature(self, round: int) -> Point | None:
        try:
            signature = self._http.get(f"{self._url}/{round}").raise_for_status().json()["signature"]
            return int(signature[:64], 16), int(signature[64:], 16)
        except (httpx.HTTPError, KeyError, TypeError, ValueError):
            return None
