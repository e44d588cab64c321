from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.analysis import jobs, worker
from game.analysis.models import Job
from game.dailies import attempts
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from tests.analysis.work import coached, dealt_away, lost_game, run_tasks
from tools.harness.players import account, game_in, play, room, running_race, start_run
from tools.harness.winning import ACTIONS

STOP = ["stop"]


def finished_race(*players):
    """The first makes no move."""
    race = running_race(*players)
    for moves, racer in enumerate(players):
        play(game_in(race, racer), [*ACTIONS[:moves], STOP])
    return race


def test_a_report_is_made_once_comes_with_the_page_and_is_exported(client, player):
    game = lost_game(player)
    address = f"/games/{game.public_id}/coach/"
    url = client.post(address).json()["url"]
    assert Client().post(address).json()["url"] == url
    run_tasks()
    report = client.get(url).json()
    coaching = report["coaching"]
    assert (report["status"], report["findings"]) == ("done", None)
    assert (coaching["decisions"][0]["at"], coaching["decisions"][-1]["until"]) == (0, 4)
    assert client.get(address).context["page"]["coaching"]["accuracy"] == coaching["accuracy"]
    assert export(player)["analyses"] == [{"game": game.public_id, "coach": coaching}]

    delete_account(player)
    assert Job.objects.get().asker is None


def test_a_race_is_coached_game_by_game_behind_those_asked_for_alone(client, player):
    racers = [player, account(), account(), account()]
    race = finished_race(*racers)
    games = [game_in(race, racer).public_id for racer in racers]
    url = client.post(f"/races/{race}/coach/").json()["url"]
    Client().post(url)
    Client().post(f"/games/{games[1]}/coach/")
    assert Job.objects.count() == 3

    alone = Client().post(f"/games/{lost_game(player).public_id}/coach/").json()["url"]
    worker.run_next_task()
    assert client.get(alone).json()["status"] == "done"
    worker.run_next_task()
    so_far = client.get(url).json()
    assert (so_far["status"], so_far["percent"], len(so_far["accuracies"])) == ("waiting", 33, 1)
    run_tasks()
    report = client.get(url).json()
    stored = {job.game.public_id: job.findings["accuracy"] for job in Job.objects.all()}
    assert report["status"] == "done"
    assert report["accuracies"] == pytest.approx({game: stored[game] for game in games[1:]})


def test_a_race_longer_than_the_queue_is_taken_whole_and_keeps_no_lone_game_out(
    client, player, monkeypatch
):
    monkeypatch.setattr(jobs, "_BULK_PATIENCE", timedelta(seconds=15))
    race, other = (finished_race(account(), account(), account(), account()) for _ in range(2))
    assert client.post(f"/races/{race}/coach/").status_code == 202
    assert Job.objects.count() == 3
    assert client.post(f"/races/{other}/coach/").status_code == 429
    assert Client().post(f"/races/{other}/coach/").status_code == 503
    assert client.post(f"/races/{race}/coach/").status_code == 202
    assert client.post(f"/games/{lost_game(player).public_id}/coach/").status_code == 202


def test_following_a_races_coaching_costs_no_query_for_each_racer(client, player):
    counts = []
    for racers in (3, 6):
        race = finished_race(*(account() for _ in range(racers)))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/races/{race}/coach/").status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_race_whose_jobs_no_worker_took_can_be_asked_for_again(client, player):
    url = client.post(f"/races/{finished_race(account(), player)}/coach/").json()["url"]
    Job.objects.update(expires_at=timezone.now())
    assert client.get(url).json()["error"] == "unavailable"
    client.post(url)
    assert client.get(url).json()["status"] == "waiting"


def test_nothing_is_coached_before_a_live_race_has_ended(client, player):
    race = running_race(player, account())
    play(game := game_in(race, player), [["deal"], STOP])
    for path in (f"/races/{race}/coach/", f"/games/{game.public_id}/coach/"):
        assert (client.post(path).status_code, client.get(path).status_code) == (403, 403)
    assert not Job.objects.exists()


@pytest.mark.parametrize("is_daily", [False, True])
def test_a_run_on_a_secret_deal_is_coached_once_it_ends_with_unseen_cards_face_down(
    client, player, is_daily
):
    race = room(player, account(), days=1)
    game = attempts.attempt_today(player, 1) if is_daily else start_run(race, player)
    address = f"/games/{game.public_id}/coach/"
    play(game, [["deal"]])
    assert client.post(address).status_code == 403
    play(game, [STOP])
    assert client.post(address).status_code == 202
    run_tasks()
    page = client.get(address).context["page"]
    assert page["coaching"]["decisions"][0]["until"] == 1
    assert sum(face is not None for face in page["opening"]["faces"]) == 20
    assert (Client().post(address).status_code, Client().get(address).status_code) == (403, 403)
    for secret in (f"/games/{game.public_id}/review/", f"/races/{race}/coach/"):
        assert client.post(secret).status_code == 403


def test_a_decision_with_a_hint_is_no_lesson_no_drill_and_no_kind_of_mistake(client, player):
    alone = coached(dealt_away(player))
    taught = client.get(f"/jobs/{alone.pk}/").json()["teaching"]
    assert [["deal"]] in [one["played"] for one in taught["lessons"]]
    assert taught["lost_after_hints"] == 0
    player.drills.all().delete()

    helped = coached(dealt_away(player, ["hint"]))
    taught = client.get(f"/jobs/{helped.pk}/").json()["teaching"]
    assert not any(one["played"] for one in taught["lessons"])
    assert taught["lost_after_hints"] == pytest.approx(sum(alone.costs.values()), abs=0.001)
    assert (helped.costs, player.drills.count()) == ({}, 0)


def test_a_report_lasts_as_long_as_its_game_has_a_player(player):
    coached(lost_game(player))
    Job.objects.update(asked_at=timezone.now() - timedelta(days=400))
    jobs.forget_old_jobs()
    assert Job.objects.exists()
    delete_account(player)
    jobs.forget_old_jobs()
    assert not Job.objects.exists()


def test_an_earlier_report_gains_the_figures_that_a_new_one_has(player):
    new = coached(dealt_away(player))
    Job.objects.update(accuracy=None, costs=None)
    migration = import_module("game.analysis.migrations.0008_figures_of_earlier_reports")
    migration.add_figures(apps, SimpleNamespace(connection=connection))
    old = Job.objects.get()
    assert (old.accuracy, old.costs) == (new.accuracy, pytest.approx(new.costs, abs=0.001))
