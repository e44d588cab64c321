"""Stand-ins, on loopback, for the services to which notices go."""

import json
import os
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex
from typing import Any, NamedTuple, Self

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tools.harness.processes import wait_until

HOST = "127.0.0.1"


class Post(NamedTuple):
    headers: Message
    body: bytes
    at: float  # by `time.monotonic`


class WebService(ThreadingHTTPServer):
    """Keeps each POST by its path. It answers 201, unless `answers` or `stalled` name the path."""

    request_queue_size = 512

    def __init__(self) -> None:
        super().__init__((HOST, 0), _Handler)
        self.url = f"http://{HOST}:{self.server_port}"
        self.posts: dict[str, list[Post]] = defaultdict(list)
        self.answers: dict[str, tuple[int, dict[str, str]]] = {}
        self.stalled: set[str] = set()
        self.release = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.release.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: WebService

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts[self.path].append(Post(self.headers, body, time.monotonic()))
        if self.path in self.server.stalled:
            self.server.release.wait()
        status, headers = self.server.answers.get(self.path, (201, {}))
        with suppress(OSError):  # the caller has given up
            self.send_response(status)
            for name, value in (headers | {"Content-Length": "0"}).items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class Device:
    """A browser's push subscription. It decrypts by RFC 8291, with none of the sender's code."""

    def __init__(self, service: WebService) -> None:
        self._service, self.path = service, f"/push/{token_hex(8)}"
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self._point = self._key.public_key().public_bytes(*form)
        self.endpoint = service.url + self.path
        self.keys = {"p256dh": _encode(self._point), "auth": _encode(self._secret)}
        self.subscription = {"endpoint": self.endpoint, "keys": self.keys}

    @property
    def form(self) -> dict[str, str]:
        return {"subscription": json.dumps(self.subscription | {"expirationTime": None})}

    @property
    def posts(self) -> list[Post]:
        return self._service.posts[self.path]

    @property
    def messages(self) -> list[Any]:
        return [json.loads(self._decrypt(post.body)) for post in self.posts]

    @property
    def titles(self) -> list[str]:
        return [message["title"] for message in self.messages]

    def wait_for_message(self) -> Any:
        return wait_until(lambda: self.messages, "a push")[0]

    def _decrypt(self, body: bytes) -> bytes:
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        material = _derive(32, self._secret, b"WebPush: info\0" + self._point + sender, shared)
        key = _derive(16, salt, b"Content-Encoding: aes128gcm\0", material)
        nonce = _derive(12, salt, b"Content-Encoding: nonce\0", material)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


def signed_claims(post: Post) -> tuple[str, Any]:
    """The key and the claims of a push's VAPID header. Raises if its signature is wrong."""
    scheme, _, rest = post.headers["Authorization"].partition(" ")
    assert scheme == "vapid"
    parts = dict(part.strip().split("=", 1) for part in rest.split(","))
    signed, _, signature = parts["t"].rpartition(".")
    raw = _decode(signature)
    both = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    _public_key(_decode(parts["k"])).verify(both, signed.encode(), ec.ECDSA(hashes.SHA256()))
    return parts["k"], json.loads(_decode(signed.partition(".")[2]))


def _derive(length: int, salt: bytes, info: bytes, material: bytes) -> bytes:
    return HKDF(hashes.SHA256(), length, salt, info).derive(material)


def _public_key(point: bytes) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _encode(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")
