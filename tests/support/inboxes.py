"""Stand-ins on loopback for a push service and a chat's webhook, and Web Push as a browser reads it.

The decryption and the signature's check follow RFC 8291 and RFC 8292 with pycryptodome, which the arcade's push does not use.
"""

import base64
import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from Crypto.Cipher import AES
from Crypto.Hash import SHA256
from Crypto.Protocol.DH import key_agreement
from Crypto.Protocol.KDF import HKDF
from Crypto.PublicKey import ECC
from Crypto.Signature import DSS


class Post(NamedTuple):
    time: float
    status: int
    path: str
    headers: dict
    body: bytes


@contextmanager
def inbox():
    """Answers with each status of `script` in turn, and then accepts. While `gate` is shut, it hangs."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            server.gate.wait()
            status, answer = server.answer(self.path, body)
            server.posts.append(Post(time.monotonic(), status, self.path, self.headers, body))
            self.send_response(status)
            if status == 429:
                self.send_header("Retry-After", "3")
            if status == 307:
                self.send_header("Location", f"{server.url}/redirected")
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.posts, server.gate = [], [], threading.Event()
        server.answer = lambda path, body: (server.script.pop(0) if server.script else 204, b"")
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.gate.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


def encoded(content):
    return base64.urlsafe_b64encode(content).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Device:
    def __init__(self, service):
        self.service, self.path = service, f"/{secrets.token_hex(8)}"
        self.key, self.auth = ECC.generate(curve="P-256"), secrets.token_bytes(16)
        self.public = self.key.public_key().export_key(format="raw")
        keys = {"p256dh": encoded(self.public), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": service.url + self.path, "keys": keys}

    def subscribe(self, account, **more):
        account.publish("arcade", "push", json.dumps(self.subscription | more))
        return self

    def posts(self):
        return [post for post in list(self.service.posts) if post.path == self.path]

    def notices(self, server_key):
        return [self.open(post, server_key) for post in self.posts()]

    def lines_taken(self, server_key):
        taken = [self.open(post, server_key) for post in self.posts() if post.status == 204]
        return [line for notice in taken for line in notice["body"].splitlines()]

    def open(self, post, server_key):
        scheme, _, parameters = post.headers["authorization"].partition(" ")
        given = dict(part.strip().split("=", 1) for part in parameters.split(","))
        assert (scheme, given["k"], post.headers["content-encoding"]) == ("vapid", server_key, "aes128gcm")
        signed, _, signature = given["t"].rpartition(".")
        signer = ECC.import_key(decoded(server_key), curve_name="P-256")
        DSS.new(signer, "fips-186-3").verify(SHA256.new(signed.encode()), decoded(signature))
        claims = json.loads(decoded(signed.split(".")[1]))
        assert claims["aud"] == self.service.url and time.time() < claims["exp"] < time.time() + 86400

        salt, theirs, sealed = post.body[:16], post.body[21:86], post.body[86:]
        shared = key_agreement(
            static_priv=self.key, static_pub=ECC.import_key(theirs, curve_name="P-256"), kdf=bytes
        )
        material = HKDF(shared, 32, self.auth, SHA256, context=b"WebPush: info\0" + self.public + theirs)
        key = HKDF(material, 16, salt, SHA256, context=b"Content-Encoding: aes128gcm\0")
        nonce = HKDF(material, 12, salt, SHA256, context=b"Content-Encoding: nonce\0")
        padded = AES.new(key, AES.MODE_GCM, nonce=nonce).decrypt_and_verify(sealed[:-16], sealed[-16:])
        return json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))
