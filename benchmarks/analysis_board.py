"""How soon the analysis board answers when many people use it, and what the coach then waits."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial, reduce
from http.client import HTTPConnection
from itertools import cycle
from statistics import median, quantiles
from typing import Any, NamedTuple

import psutil
from django.conf import settings

from benchmarks.load import cast
from benchmarks.load.bystander import beside
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import add_stack_options, running_stack
from game.analysis import jobs
from game.analysis.models import Job
from game.engine import rules
from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.engine.visible import VisiblePosition
from game.mind.bots import play
from game.mind.levels import LEVELS
from game.play import dealing, starting
from tools.harness import players
from tools.harness.processes import wait_until

_CSRF_TOKEN = "t" * 32
# As in the page's `evaluation.ts`.
_SETTLE, _FIRST_POLL, _POLL = 0.2, 0.15, 0.7
_STAYS = (1, 2, 3, 5, 10)  # seconds on a position, after its first answer
_ARRIVALS = 3  # seconds, within which everyone begins
_PATIENCE = 300


class _Visit(NamedTuple):
    status: int
    first_seconds: float  # from the move on the board
    stay: float
    depth: int


def main(argv: list[str]) -> int:
    parser = new_parser("analysis_board", __doc__)
    add_stack_options(parser)
    parser.add_argument("--players", type=up_to(60), default=20)
    parser.add_argument("--seconds", type=up_to(300), default=60)
    parser.add_argument("--greedy", action="store_true", help="add one who asks with no pause")
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server, SPIDER_WORKER="true") as stack:
        site, visits = stack.sites[0], list[_Visit]()
        _coaching_seconds()  # which waits for the worker to start
        idle_coaching = _coaching_seconds()
        [worker] = psutil.Process(site.process.pid).children()

        def use_board(number: int, session: str) -> list[int]:
            chance = random.Random(number)
            own = _analyse(site.port, session, games[number], chance, until)
            visits.extend(own)
            return [one.status for one in own]

        *guests, greedy = cast.new_guests(options.players + 1)
        games = [_positions(number) for number in range(options.players + 1)]
        until = time.monotonic() + options.seconds
        clients = [partial(use_board, number, one.session) for number, one in enumerate(guests)]
        if options.greedy:
            clients.append(partial(_flood, site.port, greedy.session, games[-1], until))
        with ThreadPoolExecutor(1) as thread:
            coaching = thread.submit(_coaching_seconds, after=_ARRIVALS)
            figures = beside(stack, "board", clients)
        firsts = [one.first_seconds for one in visits if one.status == 200]
        figures |= {
            "first_answer_median_s": median(firsts),
            "first_answer_p95_s": quantiles(firsts, n=20)[-1],
            "first_answer_max_s": max(firsts),
            **{
                f"depth_after_{stay}_s": median(one.depth for one in visits if one.stay == stay)
                for stay in sorted({one.stay for one in visits})
            },
            "coaching_alone_s": idle_coaching,
            "coaching_meanwhile_s": coaching.result(),
            "worker_mib": worker.memory_info().rss >> 20,
            "tracebacks": stack.tracebacks(),
        }
        report(options, figures)
    return 0


def _positions(number: int) -> list[str]:
    """Before each decision of two games by the medium bot, with each number of suits in turn."""
    texts = []
    for seed in (f"board {number}", f"board {number} again"):
        board = deal(seed, SUIT_COUNTS[number % 3])
        for plan in play(board, LEVELS["medium"]).plans:
            texts.append(str(VisiblePosition.of(board)))
            board = reduce(rules.apply, plan.actions(), board)
    return texts


def _coaching_seconds(after: float = 0) -> float:
    time.sleep(after)
    player = players.account()
    game = starting.start_practice(player, dealing.typed_deal("coached", 2))
    plans, end = play(game.opening(), LEVELS["medium"])
    actions = [action for plan in plans for action in plan.actions()]
    players.play(game, [*actions, *[["stop"]] * (not end.won)])
    game.refresh_from_db()
    began, job = time.monotonic(), jobs.ask_for_study(player, game, Job.Kind.COACH)
    wait_until(Job.objects.filter(pk=job.pk, status="done").exists, "the coach", _PATIENCE)
    return time.monotonic() - began


def _ask(connection: HTTPConnection, method: str, session: str, text: str) -> tuple[int, Any]:
    cookies = f"{settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}; {settings.SESSION_COOKIE_NAME}={session}"
    headers = {"Cookie": cookies, "X-CSRFToken": _CSRF_TOKEN}
    connection.request(method, f"/positions/{text}/lines/", headers=headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def _analyse(
    port: int, session: str, positions: list[str], chance: random.Random, until: float
) -> list[_Visit]:
    visits = []
    time.sleep(chance.uniform(0, _ARRIVALS))
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)) as connection:
        for text in chance.sample(positions, len(positions)):
            began, stay = time.monotonic(), chance.choice(_STAYS)
            if began > until:
                break
            time.sleep(_SETTLE)
            status, found = _ask(connection, "POST", session, text)
            while status == 200 and not found["depth"] and time.monotonic() < began + _PATIENCE:
                time.sleep(_FIRST_POLL)
                status, found = _ask(connection, "GET", session, text)
            answered = time.monotonic()
            while (left := answered + stay - time.monotonic()) > 0:
                time.sleep(min(left, _POLL))
                if found.get("goes_on"):
                    status, found = _ask(connection, "GET", session, text)
            visits.append(_Visit(status, answered - began, stay, found.get("depth", 0)))
    return visits


def _flood(port: int, session: str, positions: list[str], until: float) -> list[int]:
    statuses = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)) as connection:
        for text in cycle(positions):
            if time.monotonic() > until:
                break
            statuses.append(_ask(connection, "POST", session, text)[0])
    return statuses
