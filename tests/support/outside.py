"""A chain that others run: an anvil that mines each second, behind a proxy that misbehaves as providers do."""

import itertools
import json
import random
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from parlour.chain import bls, transactions
from parlour.chain.keys import Key
from parlour.chain.layer_1 import ORACLE
from parlour.chain.rpc import HttpRpc
from parlour.core.errors import Unavailable
from parlour.core.types import words
from parlour.embedded import anvil
from tests.support.arcades import eventually, free_port, run

API_KEY = "sk-live-0123456789abcdef"
BEACON_SECRET = 424242
LAG = 2
RANGE_ERRORS = [
    (-32005, "query returned more than 10000 results"),
    (
        -32600,
        f"Under the Free tier plan, you can make requests with up to a 10 block range. See /apps/{API_KEY}",
    ),
    (-32602, "Log response size exceeded"),
    (-32614, "eth_getLogs is limited to a 5 range"),
    (-32000, "block range too large"),
    (-32000, "logs matched by query exceeds limit of 10000"),
    (-32602, "query exceeds max block range 5"),
]


def error_for(request, message, code=-32000):
    return 200, {"jsonrpc": "2.0", "id": request["id"], "error": {"code": code, "message": message}}


class Treachery:
    """For `Outside.instead`: it takes a transaction and then answers with an error, or drops it."""

    ERRORS = (
        "could not replace existing tx",
        "context deadline exceeded",
        "Internal error",
        "txpool is full",
        "unknown transaction type",
        "nonce too low",
        "insufficient funds for gas * price + value",
        "execution reverted",
    )

    def __init__(self, outside):
        self._outside, self._random = outside, random.Random(1)
        self.seen = Counter()

    def __call__(self, request):
        if request["method"] != "eth_sendRawTransaction":
            return None
        is_taken, answer = self._random.random() < 0.7, self._random.choice(["error", "error", "502", "hash"])
        self.seen[is_taken, answer] += 1
        if is_taken:
            self._outside.forward(request)
        if answer == "hash":
            return 200, {"jsonrpc": "2.0", "id": request["id"], "result": "0x" + "0" * 64}
        return (502, {}) if answer == "502" else error_for(request, self._random.choice(self.ERRORS))


class Outside:
    _layer_1_fee = 0

    def __init__(self, folder, hardfork, state=None):
        """With the `state` that another anvil dumped, the chain goes on from there, and from that time."""
        self.folder, self._state = folder, state
        self._start_the_node(hardfork)
        self.genesis = int(time.time()) - 100
        self.cap, self.quota_is_spent, self.requests = 5, False, Counter()
        self.faults, self.seen, self.swallow = 1.0, set(), lambda request: False
        self.instead = lambda request: None
        """Gives a status and a body to answer with, or `None` for the usual."""
        self._random, self._errors = random.Random(1), itertools.cycle(RANGE_ERRORS)
        self._bad_times = itertools.cycle(["0x0", None, hex(2**41)])
        self._proxy = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._proxy.serve_forever, daemon=True).start()
        self.relay = f"http://127.0.0.1:{self._proxy.server_port}"
        self.url = f"{self.relay}/v2/{API_KEY}"
        self.file = folder / "deployment.json"
        key = words(*bls.public_key(BEACON_SECRET)).hex()
        (folder / "info.json").write_text(
            json.dumps({"hash": "ab", "genesis_time": self.genesis, "period": 1, "public_key": key})
        )

    def _start_the_node(self, hardfork):
        self.port = free_port()
        flags = (
            f"--quiet --port {self.port} --block-time 1 --accounts 0 --chain-id 84532 --hardfork {hardfork}"
        )
        if self._state:
            last_time = int(json.loads(self._state.read_text())["block"]["timestamp"], 16)
            flags += f" --load-state {self._state} --timestamp {last_time}"
        self._process = subprocess.Popen(
            [anvil.PROGRAM, *flags.split(), "--cache-path", self.folder / "cache"]
        )
        self.node = HttpRpc(f"http://127.0.0.1:{self.port}")
        eventually(self._answers)
        self.node.request("anvil_mine", hex(40), "0x0")

    def funded(self):
        key = Key.generate()
        self.node.request("anvil_setBalance", key.address, hex(10**18))
        return key

    def charge_for_layer_1(self, wei):
        """Puts an oracle where OP-stack chains have theirs, and refuses a transfer that cannot pay what it quotes."""
        self.node.request("anvil_setCode", ORACLE, f"0x7f{wei:064x}5f5260205ff3")
        self._layer_1_fee = wei

    def _cannot_pay(self, raw):
        sent = transactions.as_json(bytes.fromhex(raw[2:]))
        cost = (
            int(sent["value"], 16) + int(sent["gas"], 16) * int(sent["maxFeePerGas"], 16) + self._layer_1_fee
        )
        return cost > int(
            self.node.request("eth_getBalance", transactions.decode(bytes.fromhex(raw[2:])).sender, "latest"),
            16,
        )

    def head(self):
        return self.node.request("eth_getBlockByNumber", "latest", False)

    def until_every_node_has(self, block=None):
        """The proxy lags by at most `LAG` blocks. Without a block it is the latest."""
        block = block or int(self.head()["number"], 16)
        eventually(lambda: int(self.head()["number"], 16) >= block + LAG)

    def until(self, moment):
        eventually(lambda: int(self.head()["timestamp"], 16) >= moment, 60)
        self.until_every_node_has()

    def undo(self, block):
        """A reorg from that block on. It reaches one further, in case another is mined meanwhile."""
        self.node.request("anvil_reorg", int(self.node.request("eth_blockNumber"), 16) - block + 2, [])

    def deploy_flags(self, file=None):
        return [
            "deploy",
            "--rpc",
            self.url,
            "--deployment",
            file or self.file,
            "--relay",
            self.relay,
            "--margin",
            "1",
            "--drand",
            self.folder / "info.json",
        ]

    def deploy(self, **environment):
        done = run(*self.deploy_flags(), "--yes", PARLOUR_KEY=self.funded().secret.hex(), **environment)
        assert done.returncode == 0, done.stderr

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._proxy.shutdown()
        self._process.kill()
        self._process.wait()

    def _answers(self):
        try:
            return self.node.request("eth_chainId")
        except Unavailable:
            return False

    def _now_and_then(self, fault, chance):
        if happens := self._random.random() < chance * self.faults:
            self.seen.add(fault)
        return happens

    def _answer(self, request):
        method, params = request["method"], request["params"]
        if (
            method == "eth_getLogs"
            and int(params[0].get("toBlock", "0"), 16) - int(params[0].get("fromBlock", "0"), 16) >= self.cap
        ):
            self.seen.add("range")
            if self.cap != 5:
                return {"error": {"code": -32614, "message": f"eth_getLogs is limited to a {self.cap} range"}}
            return {"error": dict(zip(("code", "message"), next(self._errors), strict=True))}
        if method == "eth_sendRawTransaction" and self._layer_1_fee and self._cannot_pay(params[0]):
            return {"error": {"code": -32000, "message": "insufficient funds for gas * price + value"}}
        if self.swallow(request):
            return {"result": "0x" + "0" * 64}
        if self._now_and_then("lag", 0.15):
            head = int(self.node.request("eth_blockNumber"), 16)
            if method == "eth_blockNumber":
                return {"result": hex(head - 2)}
            if method == "eth_getLogs" and int(params[0].get("toBlock", hex(head)), 16) > head - 3:
                return {"result": []}
            if method in ("eth_getTransactionReceipt", "eth_getBlockByHash", "eth_getBlockReceipts"):
                return {"result": None}
            if method in ("eth_getBlockByNumber", "eth_getTransactionCount", "eth_call"):
                request = request | {
                    "params": [hex(head - 2) if each == "latest" else each for each in params]
                }
        answer = self.forward(request)
        for log in answer.get("result") or [] if method == "eth_getLogs" else []:
            log["blockTimestamp"] = next(self._bad_times)
            if log["blockTimestamp"] is None:
                del log["blockTimestamp"]
        return answer

    def forward(self, request):
        with closing(HTTPConnection("127.0.0.1", self.port)) as node:
            node.request("POST", "/", json.dumps(request), {"Content-Type": "application/json"})
            return json.load(node.getresponse())

    def _handler(outside):
        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"  # A connection serves many requests.
            disable_nagle_algorithm = True

            def do_GET(self):
                round = int(self.path.rpartition("/")[2])
                if outside.genesis + round - 1 > int(
                    outside.node.request("eth_getBlockByNumber", "latest", False)["timestamp"], 16
                ):
                    return self.reply(425, {})
                return self.reply(
                    200, {"round": round, "signature": words(*bls.sign(BEACON_SECRET, round)).hex()}
                )

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["content-length"])))
                outside.requests[request["method"]] += 1
                if answer := outside.instead(request):
                    return self.reply(*answer)
                if outside.quota_is_spent:
                    return self.reply(402, {})
                if outside._now_and_then("rate", 0.02):
                    error = {"code": -32005, "message": "project ID request rate exceeded"}
                    return self.reply(200, {"jsonrpc": "2.0", "id": request["id"], "error": error})
                if API_KEY not in self.path or outside._now_and_then("429", 0.04):
                    return self.reply(429, {})
                answer = outside._answer(request)
                if outside._now_and_then("time-out", 0.02):  # The node did the work, and the reply is lost.
                    self.close_connection = True
                    return time.sleep(0.3)
                return self.reply(200, {"jsonrpc": "2.0", "id": request["id"]} | answer)

            def reply(self, status, body):
                content = json.dumps(body).encode()
                self.send_response(status)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *parts):
                pass

        return Handler
