"""A bystander's move times while one address floods sign-ups, rooms, clubs, reports and chat."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import median
from time import monotonic, sleep
from urllib.parse import urlencode

from django.conf import settings
from websockets.sync.client import connect
from websockets.typing import Origin

from benchmarks.load import cast
from benchmarks.load.bystander import beside
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack
from game.races.chat import MAX_REMARKS
from tools.harness.players import account, room
from tools.harness.sessions import cookie_header

_CSRF_TOKEN = "t" * 32
_PATIENCE_SECONDS = 120
_QUIET_SECONDS = 5
_REFUSED, _BUSY = 429, 503
_FLOODS = ("signups", "guests", "rooms", "clubs", "arenas", "reports", "chat")

Attempt = Callable[[], list[tuple[int, float]]]  # gives each answer's status and seconds


def main(argv: list[str]) -> int:
    parser = new_parser("flood", __doc__)
    add_stack_options(parser)
    parser.add_argument("--arrivals", type=up_to(300), default=300, help="the site's setting")
    parser.add_argument("--connections", type=up_to(60), default=24, help="at once")
    parser.add_argument("--only", choices=_FLOODS, nargs="+", default=_FLOODS)
    options = parser.parse_args(argv)
    limit = str(options.arrivals)
    with running_stack(
        options.postgres, options.server, SPIDER_ARRIVALS_PER_ADDRESS=limit
    ) as stack:
        figures = beside(stack, "quiet", [_wait])
        floods = _floods(stack.sites[0].port, options.arrivals)
        for name in options.only:
            figures |= _flood(stack, name, floods[name], options.connections)
        report(options, figures | {"tracebacks": stack.tracebacks()})
        unlimited = any(value is None for value in figures.values())  # nothing was refused
        return int(unlimited or stack.tracebacks() > 0)


def _floods(port: int, arrivals: int) -> dict[str, list[Attempt]]:
    """Each tries twice as often as its address may, and as a new player every time."""
    tries = 2 * max(arrivals, 20)
    sessions = [guest.session for guest in cast.new_guests(tries)]
    lobby = room(host := account())

    def by_each_guest(path: str, **form: object) -> list[Attempt]:
        return [partial(_post, port, path, form, session) for session in sessions]

    sign_ups = (
        {"username": f"flood{number}", "password1": secrets.token_hex()} for number in range(tries)
    )
    return {
        "signups": [partial(_post, port, "/accounts/signup/", form) for form in sign_ups],
        "guests": [partial(_post, port, "/play/new/", {"suits": 1})] * tries,
        "rooms": by_each_guest("/races/", suits=1, listing="public"),
        "clubs": by_each_guest("/clubs/", name="Flood"),
        "arenas": by_each_guest("/arenas/", name="Flood", suits=1, minutes=30, listing="public"),
        "reports": by_each_guest(f"{host.get_absolute_url()}report/", text="Flood"),
        "chat": [partial(_chat, port, lobby.code, session) for session in sessions[::2]],
    }


def _flood(
    stack: Stack, name: str, attempts: Sequence[Attempt], connections: int
) -> dict[str, object]:
    refusals: list[float] = []

    def client(share: Sequence[Attempt]) -> list[int]:
        answers = [answer for attempt in share for answer in attempt()]
        refusals.extend(seconds for status, seconds in answers if status == _REFUSED)
        return [status for status, _ in answers]

    clients = [partial(client, attempts[first::connections]) for first in range(connections)]
    figures = beside(stack, name, clients)
    return figures | {f"{name}_refusal_median_ms": 1000 * median(refusals) if refusals else None}


def _wait() -> list[int]:
    sleep(_QUIET_SECONDS)
    return []


def _post(
    port: int, path: str, form: Mapping[str, object], session: str = ""
) -> list[tuple[int, float]]:
    # A cookie of its own makes it a new browser, which the site allows more requests at once.
    cookies = f"{settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}; browser={secrets.token_hex(4)}"
    headers = {
        "Cookie": f"{cookies}; {settings.SESSION_COOKIE_NAME}={session}" if session else cookies,
        "Content-Type": "application/x-www-form-urlencoded",
        "X-CSRFToken": _CSRF_TOKEN,
    }
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)) as connection:
        began = monotonic()
        connection.request("POST", path, urlencode(form), headers)
        response = connection.getresponse()
        response.read()
        return [(response.status, monotonic() - began)]


def _chat(port: int, code: str, session: str) -> list[tuple[int, float]]:
    """As many lines as one player may say at once. Each counts as a 200, or a 429 if refused."""
    host, answers = f"127.0.0.1:{port}", []
    with connect(
        f"ws://{host}/ws/races/{code}/",
        origin=Origin(f"http://{host}"),
        additional_headers=cookie_header(session),
        open_timeout=_PATIENCE_SECONDS,
        max_queue=None,
        proxy=None,
    ) as socket:
        if json.loads(socket.recv(_PATIENCE_SECONDS)).get("code") == "busy":
            return [(_BUSY, 0)]  # the site takes no more spectators for now
        for _ in range(MAX_REMARKS):
            began, status = monotonic(), 200
            socket.send(json.dumps({"type": "say", "text": "Flood"}))
            socket.send(json.dumps({"type": "ping"}))  # which is answered after the line
            while (heard := json.loads(socket.recv(_PATIENCE_SECONDS)))["type"] != "pong":
                if heard["type"] == "error":
                    status = _REFUSED if heard["code"] == "too_fast" else 400
            answers.append((status, monotonic() - began))
    return answers
