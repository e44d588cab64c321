"""The daily's par: played by the worker, and shown only to those whose attempt has ended."""

import re

import pytest
from django.test import Client

from game.accounts.guests import create_guest
from game.analysis import bots, pars
from game.dailies import attempts, par
from game.dailies.models import Daily
from game.play.models import Game, Result
from game.play.state import LogEntry
from game.protocol.play import Stop
from spider_site.pruning import GRACE, prune
from tests.leaderboards.history import daily
from tools.harness import winning
from tools.harness.players import account, play
from tools.harness.sessions import open_session

GIVE_UP = [["deal"], ["stop"]]


def browser_of(player):
    client = Client()
    if player:
        client.cookies["sessionid"] = open_session(player)
    return client


@pytest.fixture
def attempt(db, clock):
    """The day's first, under way."""
    game = attempts.attempt_today(create_guest(), 1)
    winning.rig(game.deal)
    return game


@pytest.fixture
def run(attempt):
    pars.play_missing_pars()
    return Game.objects.get(bot="tango")


def test_the_first_player_meets_the_par_once_their_attempt_has_ended(clock, attempt, run):
    client, replay = browser_of(attempt.player), f"/games/{run.public_id}/replay/"
    assert 'id="par"' not in client.get("/daily/").text
    assert client.get(replay).status_code == 403
    play(attempt, GIVE_UP)
    for path in ("/daily/", f"/games/{attempt.public_id}/result/"):
        page = client.get(path).text
        assert "<bdi>Tango (bot)</bdi> " in page
        assert replay not in page
    assert client.get(replay).status_code == 403
    clock.advance(days=1)
    assert replay in client.get(f"/games/{attempt.public_id}/result/").text
    assert "<bdi>Tango (bot)</bdi>’s game" in client.get(replay).text


def test_nobody_else_learns_anything_of_it(attempt, run):
    play(attempt, GIVE_UP)
    still_playing = attempts.attempt_today(account(), 1).player
    for viewer in (None, account(), still_playing):
        client = browser_of(viewer)
        for page in ("", "result/", "replay/", "replay.json"):
            assert client.get(f"/games/{run.public_id}/{page}").status_code == 403
        for path in ("/", "/daily/", "/watch/", "/api/v1/daily/"):
            page = client.get(path)
            assert page.status_code == 200
            assert run.public_id not in page.text
            assert "Tango" not in page.text


def test_its_seed_waits_for_the_end_of_the_day(attempt, run, clock):
    play(attempt, GIVE_UP)
    client = browser_of(attempt.player)
    paths = [f"/games/{run.public_id}/{page}" for page in ("record.json", "race/")]
    paths.append(f"/api/v1/games/{run.public_id}/")
    assert [client.get(path).status_code for path in paths] == [403, 403, 404]
    assert winning.SEED not in client.get(f"/games/{run.public_id}/replay/").text
    clock.advance(days=1)
    assert [client.get(path).status_code for path in paths] == [200, 200, 200]


def test_a_par_played_after_midnight_leaves_the_reveal_alone(attempt, clock):
    play(attempt, GIVE_UP)
    revealed_at = Daily.objects.get().deal.revealed_at
    clock.advance(days=1)
    pars.play_missing_pars()
    assert Game.objects.get(bot="tango").deal.revealed_at == revealed_at


def test_it_is_on_no_table(attempt, run, client):
    play(attempts.attempt_today(account(), 1), GIVE_UP)
    table = client.get("/api/v1/daily/").json()
    assert [(row["rank"], row["player"]["kind"]) for row in table["rows"]] == [(1, "account")]
    assert table["count"] == 1


def test_there_is_one_however_many_workers_play_it_and_it_is_kept(attempt, run, clock):
    assert par.dailies_without_par() == []
    par.store(Daily.objects.get(), bots.play_ahead(attempt.deal, run.cast_bot))
    clock.advance(days=GRACE.days + 1)
    prune()
    assert list(Game.objects.exclude(bot="")) == [run]


def test_without_a_worker_the_day_has_no_par(attempt):
    play(attempt, GIVE_UP)
    page = browser_of(attempt.player).get("/daily/").text
    assert "Copy my result" in page
    assert 'id="par"' not in page


@pytest.mark.parametrize(
    ("theirs", "mine", "verdict"),
    [
        ({"won": True, "time_ms": 9000}, {"time_ms": 8999}, "You did better!"),
        ({"won": True, "time_ms": 9000}, {"time_ms": 9001}, None),
        ({"won": True, "time_ms": 9000}, {"won": False, "time_ms": 1}, None),
        ({"runs": 2}, {"won": False, "runs": 3}, "You did better!"),
        ({"runs": 2}, {"won": False, "runs": 2}, "So did you."),
    ],
)
def test_it_is_compared_as_on_the_days_table(db, clock, theirs, mine, verdict):
    attempt = daily(account(), **mine)
    par.store(Daily.objects.get(), [LogEntry("bot-0", Stop(), 1000)])
    Result.objects.filter(game__bot="tango").update(**theirs)
    line = re.search(
        r'id="par">.*?</p>', browser_of(attempt.player).get("/daily/").text, re.DOTALL
    )[0]
    assert re.findall("<strong>(.*)</strong>", line) == ([verdict] if verdict else [])
    assert ("won in 0:09." in line) == theirs.get("won", False)
