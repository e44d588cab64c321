"""What befalls a site on one machine: it is stopped, it is killed, its disk fills."""

import json
import signal
import socket
import sys
from contextlib import ExitStack
from datetime import timedelta
from http.client import HTTPResponse

import psutil
import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from redis import Redis

from game.accounts.models import User
from game.play import log
from game.races.models import Attendance
from tests.ops.operating import TOKEN, metric
from tools.harness.players import account, game_in, running_race, solo_game
from tools.harness.processes import wait_until
from tools.harness.sessions import open_session
from tools.harness.winning import ACTIONS


def test_sigterm_sends_sockets_away_finishes_requests_and_exits_cleanly(new_site):
    site = new_site()
    ann, bob = account(), account()
    race = running_race(ann, account())
    racer, fan = site.game_socket(game_in(race, ann), ann), site.race_socket(race)
    racer.play(ACTIONS[:3])
    wait_until(Attendance.objects.exists, "the spectator to be counted")

    request = f"GET /play/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={open_session(bob)}"
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as browser:
        with transaction.atomic():  # holds the request up, since it needs this lock to deal
            User.objects.select_for_update().get(pk=bob.pk)
            browser.sendall(f"{request}\r\n\r\n".encode())
            assert site.get("/healthz") == (200, "ok\n")
            site.process.send_signal(signal.SIGTERM)
            assert (racer.close_code(), fan.close_code()) == (4500, 4500)
            assert not site.answers()
            assert site.process.poll() is None
        response = HTTPResponse(browser)
        response.begin()
        assert response.status in (200, 302)
    assert site.process.wait(60) == 0
    assert bob.games.count() == 1
    assert not Attendance.objects.exists()
    assert log.state_of(game_in(race, ann)).seq == 3


def test_a_killed_site_has_every_acknowledged_action_and_prunes_on_its_return(new_site):
    site = new_site()
    game = solo_game(account())
    before = site.game_socket(game, game.player)
    before.play(ACTIONS[:20])
    before.send("act", id="in-flight", base=20, action=ACTIONS[20])
    site.kill()
    stale = Session.objects.filter(pk=open_session(account()))
    stale.update(expire_date=timezone.now() - timedelta(seconds=1))
    if redis_url := site.env.get("REDIS_URL"):
        Redis.from_url(redis_url).flushall()  # where it noted that it had pruned today

    site.start()
    after = site.game_socket(game, game.player)
    assert after.state["seq"] in (20, 21)
    assert after.act(*ACTIONS[20], id="in-flight", base=20)["state"]["seq"] == 21
    assert after.play(ACTIONS[21:])["status"] == "won"
    wait_until(lambda: not stale.exists(), "the expired session to be pruned")


@pytest.mark.skipif(sys.platform != "linux", reason="changes another process's limits")
def test_a_disk_that_takes_no_more_refuses_moves_and_loses_none(new_site):
    site = new_site(DATABASE_URL="", REDIS_URL="", SPIDER_METRICS_TOKEN=TOKEN)
    game = solo_game(account())
    player, watcher = site.game_socket(game, game.player), site.game_socket(game)
    process = psutil.Process(site.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)

    # Once for an ordinary move, and once for the win, which commits with its result.
    for refused in (5, len(ACTIONS) - 1):
        player.play(ACTIONS[player.state["seq"] : refused])
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, roomy[1]))
        answer = player.act(*ACTIONS[refused], id=f"retried-{refused}")
        assert answer["code"] == "unavailable"
        assert "board" not in json.dumps(answer)
        assert log.state_of(game).seq == refused
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        assert player.act(*ACTIONS[refused], id=f"retried-{refused}")["seq"] == refused + 1

    assert watcher.wait_for(status="won")["seq"] == len(ACTIONS) == len(log.entries_of(game))
    assert metric(site, "spider_actions_total") == len(ACTIONS)
    assert metric(site, "spider_refusals_total", code="unavailable") == 2


@pytest.mark.skipif(sys.platform != "linux", reason="changes another process's limits")
def test_reaching_the_limit_on_open_files_is_one_line_in_the_log(new_site):
    site = new_site(DATABASE_URL="", REDIS_URL="")
    process = psutil.Process(site.process.pid)
    wait_until(lambda: site.get("/readyz")[0] == 200, "the site's connections to be open")
    roomy = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds() + 30, roomy[1]))
    with ExitStack() as stack:
        for _ in range(60):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        wait_until(lambda: "Too many open files" in site.log.read_text(), "the log's line")
        process.rlimit(psutil.RLIMIT_NOFILE, roomy)
    wait_until(site.answers, "the site to take connections again")
    assert site.log.read_text().count("new connections are turned away") == 1
