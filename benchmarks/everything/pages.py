"""Routes: the CPU time of a request, with Django's caches empty. What it writes is undone."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

import msgspec
from allauth.account.models import EmailAddress
from django.core.cache import caches
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext, override_settings
from django.utils import timezone

from benchmarks.everything.sites import PASSWORD, FilledSite, Timing, record_text
from benchmarks.leaderboards_population import POPULAR_SEED
from game.accounts import device_codes, tokens
from game.accounts.models import User
from tools.harness.orm import orm_at
from tools.harness.outside import Device, WebService
from tools.harness.routes import Route, addresses
from tools.harness.sessions import cookie_header, open_session

_DEAL = '[["deal"]]'
_WITH_MAIL = override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend")


def timings(sites: Sequence[FilledSite], rounds: int) -> Iterator[Timing]:
    logging.getLogger("django.request").setLevel(logging.ERROR)  # it warns of every refusal
    browsers = [_Browser(site) for site in sites]
    for route in browsers[-1].paths:
        if route.name == "hosting:set_up":  # which works once, before a site has any staff
            continue
        with orm_at(browsers[-1].env):
            requests = _working_requests(browsers[-1], route)
        if not requests:
            yield Timing(route.pattern)
        for method, alike in requests.items():
            measured = [[browser.best_of(rounds, one) for browser in browsers] for one in alike]
            worst = max(measured, key=lambda answers: answers[-1].ms, default=[])
            ms, queries = [round(one.ms, 2) for one in worst], [one.queries for one in worst]
            yield Timing(f"{method} {route.pattern}", ms, queries)


def _forms(filled: FilledSite) -> dict[str, dict[str, Any]]:
    """What to post, by the route's name. Views ignore other fields, so most share the "" form."""
    sample = filled.sample
    common = {
        "suits": 1,
        "name": "A name",
        "nickname": "A nickname",
        "text": "A report",
        "message": "A message",
        "password": PASSWORD,
        "password1": f"new {PASSWORD}",
        "every": "day",
        "zone": "UTC",
        "step": 1,
        "settings": "{}",
        "only": "sound",
        "decision": "clear",
        "level": "easy",
        "abandon": sample.unfinished_game.public_id,
    }
    special: dict[str, dict[str, Any]] = {
        "account_change_password": {"oldpassword": PASSWORD},
        "account_continue": {"code": device_codes.issue(sample.guest)},
        "account_email": {"email": "new@example.org", "action_add": ""},
        "account_login": {"login": sample.player.username},
        "account_reset_password": {"email": "rival@example.org"},
        "account_signup": {"username": "newcomer"},
        "analysis:save_variation": {"game": sample.won_game.public_id, "step": 0, "line": _DEAL},
        "arenas:index": {"minutes": 30},
        "clubs:plan": {"kind": "sprint", "when": f"{timezone.now() + timedelta(2):%F %R}"},
        "clubs:webhook": {"url": "https://discord.com/api/webhooks/0/none"},
        "test_mail": {"to": "host@example.org"},
        "notices:index": {"offered": "site", "site": "turns"},
        "notices:push": {"subscription": _subscription()},
        "play:import": {"record": record_text(filled.filler_actions, "a seed that is not in play")},
        "puzzles:moves": {"line": msgspec.json.encode(sample.puzzle.proven.solution).decode()},
    }
    return {"": common} | {name: common | fields for name, fields in special.items()}


def _subscription() -> str:
    """Nothing is sent to it, since the request is undone."""
    with WebService() as service:
        endpoint = {"endpoint": "https://fcm.googleapis.com/fcm/send/none"}
        return msgspec.json.encode(Device(service).subscription | endpoint).decode()


class _Request(NamedTuple):
    method: str
    route: Route
    visitor: int
    address: int  # which of the route's addresses


class _Answer(NamedTuple):
    ms: float
    queries: int
    status: int
    wrote: bool
    bad_form: bool
    refused: bool


class _Browser:
    def __init__(self, filled: FilledSite) -> None:
        self.env, sample, self._client = filled.site.env, filled.sample, Client()
        self.paths: dict[Route, list[str]] = defaultdict(list)
        with orm_at(self.env):
            self._forms = _forms(filled)
            players = sample.player, sample.rival, sample.guest, sample.staff
            EmailAddress.objects.create(user=sample.rival, email="rival@example.org", verified=True)
            bot = User.objects.create_user("a-bot", is_bot=True)
            self.visitors = [
                *(cookie_header(open_session(player)) for player in players),
                {"Authorization": f"Bearer {tokens.issue(bot, 'benchmark')}"},
                {},
            ]
            for address in addresses(sample):
                self.paths[address.route].append(address.path)

    def best_of(self, rounds: int, request: _Request) -> _Answer:
        with orm_at(self.env):
            return min(self.ask(request) for _ in range(rounds))

    def ask(self, request: _Request) -> _Answer:
        method, route, visitor, address = request
        path = self.paths[route][address]
        options: dict[str, Any] = {"headers": {"Host": "127.0.0.1", **self.visitors[visitor]}}
        if route.name in ("api:practice", "leaderboards:practice"):
            options["query_params"] = {"seed": POPULAR_SEED}
        if method == "POST":
            options["data"] = self._forms.get(route.name, self._forms[""])
            if path.startswith("/api/"):
                options |= {"data": {"suits": 1}, "content_type": "application/json"}
        for cache in caches.all():
            cache.clear()
        self._client.cookies.clear()
        with _WITH_MAIL, transaction.atomic(), CaptureQueriesContext(connection) as queries:
            began = time.process_time()
            response = getattr(self._client, method.lower())(path, **options)
            ms = 1000 * (time.process_time() - began)
            transaction.set_rollback(True)
        status, sent_to = response.status_code, response.get("Location", "")
        return _Answer(
            ms,
            len(queries),
            status,
            wrote=any(one["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for one in queries),
            bad_form=status == 400 or b'aria-invalid="true"' in response.getvalue(),
            refused=status >= 400 or "/login/?next=" in sent_to,
        )


def _working_requests(browser: _Browser, route: Route) -> dict[str, list[_Request]]:
    """By method. A method has an empty list if it was always refused, and so needs a recipe."""
    tried: dict[str, dict[_Request, _Answer]] = {"GET": {}, "POST": {}}
    is_admin = route.pattern.startswith("/admin/")  # whose forms are Django's own
    for method in ["GET"] if is_admin else tried:
        for visitor in range(len(browser.visitors)):
            for address in range(len(browser.paths[route])):
                request = _Request(method, route, visitor, address)
                tried[method][request] = browser.ask(request)
            if any(_is_enough(method, answer) for answer in tried[method].values()):
                break

    def where(method: str, condition: Callable[[_Answer], bool]) -> list[_Request]:
        return [request for request, answer in tried[method].items() if condition(answer)]

    pages = where("GET", lambda answer: answer.status == 200)
    gets = pages or where("GET", lambda answer: not answer.refused)[:1]
    posts = where("POST", lambda answer: answer.wrote and not answer.refused)
    if not gets and not posts:
        posts = where("POST", lambda answer: not answer.refused)[:1]
    if not gets and (is_admin or not route.name):  # a catch-all, or what the admin has turned off
        gets = list(tried["GET"])[:1]
    found = {"GET": gets} if gets else {}
    takes_posts = where("POST", lambda answer: answer.status != 405)
    always_refused = takes_posts and not where("POST", lambda answer: not answer.refused)
    if posts or where("POST", lambda answer: answer.bad_form) or (route.name and always_refused):
        found["POST"] = posts
    return found


def _is_enough(method: str, answer: _Answer) -> bool:
    """Whether there is no need to try as another visitor."""
    done = answer.status == 200 if method == "GET" else answer.wrote and not answer.refused
    return done or answer.status == 405
