"""A protocol client, written from docs/developers/public/protocol.md."""

import json
import secrets
import time
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


class Socket:
    def __init__(self, site, path, player=None, *, session=None, origin="", token=None, ssl=None):
        from tools.harness.sessions import cookie_header, open_session

        self.session = session or (open_session(player) if player else None)
        headers = cookie_header(self.session)
        if token is not None:
            headers, origin = {**headers, "Authorization": f"Bearer {token}"}, origin or None
        self.heard = []
        self._open = ExitStack()
        self.connection = self._open.enter_context(
            connect(
                site.socket_url(path),
                origin=site.url if origin == "" else origin,
                additional_headers=headers,
                open_timeout=PATIENCE,
                max_queue=None,
                proxy=None,
                ssl=ssl,
            )
        )

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.connection.recv(timeout))
        self.heard.append(message)
        if message["type"] == "probe":
            self.send("receipt", token=message["token"])
        return message

    def expect(self, kinds, where=lambda message: True):
        """The next message of one of these kinds that passes `where`. An error must be expected."""
        deadline = time.monotonic() + PATIENCE
        while True:
            message = self.receive(deadline - time.monotonic())
            if message["type"] in kinds.split() and where(message):
                return message
            assert message["type"] != "error", message

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        return self.expect("error")["code"]

    def flush(self):
        """Read all that the server has sent so far."""
        echo = secrets.randbits(32)
        self.send("ping", echo=echo)
        self.expect("pong", lambda pong: pong["echo"] == echo)

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.expect("")
        return closed.value.rcvd.code

    def close(self):
        self._open.close()


class GameSocket(Socket):
    state = None

    def receive(self, timeout=PATIENCE):
        message = super().receive(timeout)
        self.state = message.get("state", self.state)
        return message

    def act(self, *action, **fields):
        """Send one act, and return its `ack` or `error`."""
        act = {"id": secrets.token_hex(8), "base": self.state["seq"], "action": action, **fields}
        self.send("act", **act)
        return self.expect("ack error")

    def play(self, actions):
        for action in actions:
            answer = self.act(*action)
            assert answer["type"] == "ack", answer
        return self.state

    def wait_for(self, **wanted):
        while any(self.state[key] != value for key, value in wanted.items()):
            self.receive()
        return self.state
