"""Wallets for a page, which sign with real keys and send to the real node."""

import json
import secrets

import eth_abi
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from py_ecc.secp256k1 import secp256k1

from parlour.core.types import checksum, keccak

ANNOUNCE = """addEventListener('eip6963:requestProvider', () => dispatchEvent(new CustomEvent('eip6963:announceProvider', {
    detail: {
        info: { uuid: '1', name: 'Test Wallet', rdns: 'test.wallet' },
        provider: { request: (call) => askWallet(call).then((it) => (it.error ? Promise.reject(it.error) : it.result)) },
    },
})))"""


class Wallet:
    def __init__(self, outside, key):
        self.node, self.key, self.address, self.known_chains = outside.node, key, key.address, {}
        self.chain, self.declines, self.prompts = "0x1", set(), []

    def open(self, visit, url, **options):
        page = visit(url, **options)
        page.expose_function("askWallet", self.ask)
        page.add_init_script(ANNOUNCE)
        page.reload()
        return page

    def ask(self, call):
        method, params = call["method"], call.get("params")
        self.prompts.append(method)
        if method in self.declines:
            return {"error": {"code": 4001, "message": "User rejected the request."}}
        if method == "wallet_addEthereumChain":
            self.known_chains[params[0]["chainId"]] = params[0]
        if method == "wallet_switchEthereumChain":
            if params[0]["chainId"] not in self.known_chains:
                return {
                    "error": {
                        "code": -32603,
                        "message": "Internal",
                        "data": {"originalError": {"code": 4902}},
                    }
                }
            self.chain = params[0]["chainId"]
        if method == "eth_sendTransaction":
            return {"result": self.send(params[0])}
        if method == "personal_sign":
            return {"result": "0x" + self.sign(encode_defunct(hexstr=params[0])).hex()}
        if method == "eth_signTypedData_v4":
            return {"result": "0x" + self.sign(encode_typed_data(full_message=json.loads(params[1]))).hex()}
        return {
            "result": {"eth_requestAccounts": [self.address.lower()], "eth_chainId": self.chain}.get(method)
        }

    def sign(self, message):
        return bytes(Account.sign_message(message, self.key.secret).signature)

    def send(self, transaction):
        nonce = self.node.request("eth_getTransactionCount", self.key.address, "pending")
        signed = Account.sign_transaction(
            transaction | {"nonce": nonce, "gas": 600_000, "gasPrice": 10**10}, self.key.secret
        )
        return self.node.request("eth_sendRawTransaction", signed.raw_transaction.to_0x_hex())


class LaconicWallet(Wallet):
    """It ends a signature in 0 or 1."""

    def sign(self, message):
        signature = super().sign(message)
        return signature[:64] + bytes([signature[64] - 27])


class ThresholdWallet(Wallet):
    """As with MPC, each signature has a random nonce."""

    def sign(self, message):
        order, nonce = secp256k1.N, secrets.randbelow(secp256k1.N - 1) + 1
        r, y = secp256k1.multiply(secp256k1.G, nonce)
        digest = int.from_bytes(keccak(b"\x19" + message.version + message.header + message.body))
        s = pow(nonce, -1, order) * (digest + r * int.from_bytes(self.key.secret)) % order
        return r.to_bytes(32) + min(s, order - s).to_bytes(32) + bytes([27 + (y % 2 != (2 * s > order))])


class SmartWallet(Wallet):
    """It has no code until its first transaction, and until then signs by ERC-6492."""

    def __init__(self, outside, key, factory):
        super().__init__(outside, key)
        self.factory, self.making = factory, factory.artifact.encode("make", {"owner": key.address})
        self.address = checksum(factory.read("make", owner=key.address))
        self.node.request("anvil_setBalance", self.address, hex(10**18))

    def exists(self):
        return self.node.request("eth_getCode", self.address, "latest") != "0x"

    def sign(self, message):
        signature = super().sign(message) + secrets.token_bytes(32)
        if self.exists():
            return signature
        wrapped = eth_abi.encode(
            ["address", "bytes", "bytes"], [self.factory.address, self.making, signature]
        )
        return wrapped + bytes.fromhex("6492" * 16)

    def send(self, transaction):
        if not self.exists():
            self.factory.send("make", owner=self.key.address)
        call = self.factory.artifact.encode(
            "execute", {"to": transaction["to"], "data": bytes.fromhex(transaction["data"][2:])}
        )
        return super().send(transaction | {"from": self.key.address, "to": self.address, "data": call})
