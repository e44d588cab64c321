"""An overloaded process turns newcomers away, and goes on serving those who are playing."""

import sys

from game.realtime.plumbing.load import Load, load
from tools.harness.players import account, game_in, running_race
from tools.harness.processes import wait_until
from tools.harness.winning import ACTIONS


class Loop:
    now = 0.0

    def time(self):
        return self.now

    def call_at(self, *_):
        pass


def overloaded_after(gauge, lags):
    for lag in lags:
        gauge.sample(Loop(), -lag)
    return gauge.overloaded


def test_a_pause_is_no_overload_but_lasting_lateness_is_until_it_ends():
    gauge = Load()
    assert not overloaded_after(gauge, [30, *[0.1] * 20])
    assert overloaded_after(gauge, [0.4] * 5)
    assert not overloaded_after(gauge, [0] * 4)


def test_strangers_and_new_races_get_a_page_that_says_why(client, db, monkeypatch):
    monkeypatch.setattr(load, "overloaded", True)
    refused = client.get("/play/")
    assert (refused.status_code, refused["Retry-After"]) == (503, "15")
    assert "The site is full" in refused.text
    client.force_login(account())
    assert client.get("/play/").status_code == 200
    assert client.post("/races/", {"suits": 1}).status_code == 503


def test_racers_are_let_in_and_spectators_wait_until_it_recovers(new_site, tmp_path):
    site = new_site((sys.executable, "-m", "tests.ops.overloaded_site", "serve"))
    ann = account()
    race = running_race(ann, account())
    early = site.race_socket(race)
    early.expect("tick")
    (tmp_path / "busy").touch()
    wait_until(lambda: site.get("/")[0] == 503, "the overload to be noticed")
    late = site.race_socket(race)
    assert (late.expect("error")["code"], late.close_code()) == ("busy", 4503)
    assert site.race_socket(race, ann).expect("you")["seat"]
    site.game_socket(game_in(race, ann), ann).play(ACTIONS[:1])
    early.expect("tick", lambda tick: any(one["seq"] for one in tick["standings"]))
    (tmp_path / "busy").unlink()
    wait_until(lambda: site.get("/")[0] == 200, "the recovery")
    site.race_socket(race).expect("room")
