"""A bystander's move times while others import the longest records, or fetch their replays."""

import json
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings

from benchmarks.load import cast
from benchmarks.load.bystander import beside
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import add_stack_options, running_stack
from game.engine.records import MAX_ACTIONS
from game.play.models import Game

_CSRF_TOKEN = "t" * 32
_PATIENCE_SECONDS = 120


def main(argv: list[str]) -> int:
    parser = new_parser("imports", __doc__)
    add_stack_options(parser)
    parser.add_argument("--imports", type=up_to(40), default=12, help="at once, one a guest")
    parser.add_argument("--illegal", type=up_to(60), default=36, help="at once, with no session")
    parser.add_argument("--connections", type=up_to(60), default=40, help="that fetch a replay")
    parser.add_argument("--fetches", type=up_to(50), default=10, help="on each connection")
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server) as stack:
        port = stack.sites[0].port
        legal = _form([["deal"], ["undo"]] * (MAX_ACTIONS // 2))
        illegal = _form([["deal"], ["undo"]] * (MAX_ACTIONS // 2 - 1) + [["undo"]])
        guests = cast.new_guests(options.imports)
        figures: dict[str, object] = {"idle_mib": stack.sites[0].resident_kib() // 1024}
        figures |= beside(stack, "imports", [partial(_post, port, legal, s) for _, s in guests])
        figures |= beside(stack, "illegal", [partial(_post, port, illegal)] * options.illegal)
        game = Game.objects.filter(mode=Game.Mode.IMPORTED).latest("pk")
        fetch = partial(_fetch, port, f"/games/{game.public_id}/replay.json", options.fetches)
        figures |= beside(stack, "replays", [fetch] * options.connections)
        report(options, figures | {"tracebacks": stack.tracebacks()})
    return 0


def _form(actions: list[list[str]]) -> str:
    record = {"format": 1, "suits": 1, "seed": "benchmark", "actions": actions}
    return urlencode({"record": json.dumps(record | {"times_ms": list(range(len(actions)))})})


def _post(port: int, form: str, session: str = "") -> list[int]:
    cookies = f"{settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}"
    headers = {
        "Cookie": f"{cookies}; {settings.SESSION_COOKIE_NAME}={session}" if session else cookies,
        "Content-Type": "application/x-www-form-urlencoded",
        "X-CSRFToken": _CSRF_TOKEN,
    }
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)) as connection:
        connection.request("POST", "/games/import/", form, headers)
        return [connection.getresponse().status]


def _fetch(port: int, path: str, times: int) -> list[int]:
    statuses = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)) as connection:
        for _ in range(times):
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            response = connection.getresponse()
            response.read()
            statuses.append(response.status)
    return statuses
