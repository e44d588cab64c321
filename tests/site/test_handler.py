"""Requests share a few lasting threads."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection

from django.db import transaction

from game.accounts.models import lock_player
from tools.harness.players import account
from tools.harness.sessions import cookie_header, open_session


def test_requests_that_wait_stall_no_other(site):
    ann = account()
    cookie = cookie_header(open_session(ann))
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as waiting:
        with transaction.atomic():
            lock_player(ann)  # which dealing needs
            waiting.request("GET", "/play/", headers=cookie)
            assert [site.get("/watch/", **cookie)[0] for _ in range(3)] == [200] * 3
        assert waiting.getresponse().status == 200


def test_a_thread_does_not_keep_the_last_visitors_language(site):
    for _ in range(40):  # on every thread
        assert '<html lang="fr"' in site.get("/rules/first-game/", **{"Accept-Language": "fr"})[1]
    status, page = site.get("/", **{"Content-Type": "text/plain; charset=utf-7"})
    assert (status, '<html lang="en"' in page) == (400, True)


def test_one_browser_cannot_hold_every_thread(site):
    ann = account()
    cookie = cookie_header(open_session(ann))
    with ExitStack() as stack:
        flood = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, timeout=60)))
            for _ in range(45)
        ]
        with transaction.atomic():
            lock_player(ann)
            for connection in flood:
                connection.request("GET", "/play/", headers=cookie)
            assert site.get("/watch/")[0] == 200
        assert {connection.getresponse().status for connection in flood} == {200}
