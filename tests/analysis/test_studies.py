from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from game.analysis import jobs, pool, studies, worker
from game.analysis.models import LEASE, Job
from game.mind.solver.search import Win
from game.play import dealing, starting
from game.play.models import Deal
from tests.analysis.work import lost_game, run_tasks
from tests.mind.positions import FORK, wins
from tools.harness.players import account, game_in, play, running_race, solo_game


def ask(client, game, kind="review"):
    return client.post(f"/games/{game.public_id}/{kind}/")


def test_a_review_is_made_once_and_then_comes_with_the_page(client, player):
    game = lost_game(player)
    assert client.get(f"/games/{game.public_id}/review/").context["page"]["findings"] is None
    assert not Job.objects.exists()
    url = ask(client, game).json()["url"]
    assert ask(client, game).json()["url"] == url
    assert client.get(url).json()["status"] == "waiting"
    run_tasks()
    findings = client.get(url).json()["findings"]
    assert findings["verdicts"] == ["win", "win", "win", "none", "none"]
    assert client.get(f"/games/{game.public_id}/review/").context["page"]["findings"] == findings


def test_a_solution_starts_where_the_game_did(client, player):
    url = ask(client, lost_game(player), "solution").json()["url"]
    run_tasks()
    assert wins(FORK, msgspec.convert(client.get(url).json()["findings"]["line"], Win))


@pytest.mark.parametrize("kind", ["coach", "review", "solution"])
def test_each_is_refused_while_the_seed_is_secret(client, player, kind):
    race = running_race(player, account())
    given_up = game_in(race, player)
    play(given_up, [["stop"]])
    for game in (given_up, solo_game(player)):
        page = client.get(f"/games/{game.public_id}/{kind}/")
        assert (page.status_code, ask(client, game, kind).status_code) == (403, 403)
        assert b"faces" not in page.content
    assert not Job.objects.exists()


def test_a_player_has_two_reviews_waiting_at_most_and_so_many_an_hour(client, player, monkeypatch):
    games = [lost_game(player) for _ in range(4)]
    assert [ask(client, game).status_code for game in games[:3]] == [202, 202, 429]
    run_tasks()
    monkeypatch.setitem(jobs.ALLOWANCE, Job.Kind.REVIEW, (2, 3))
    assert [ask(client, game).status_code for game in games[2:]] == [202, 429]
    client.force_login(account())
    assert ask(client, games[3]).status_code == 202


def test_a_job_that_no_worker_took_fails_and_can_be_asked_for_again(client, player):
    game = lost_game(player)
    url = ask(client, game).json()["url"]
    Job.objects.update(expires_at=timezone.now())
    run_tasks()
    assert client.get(url).json()["error"] == "unavailable"
    assert ask(client, game).json()["url"] != url


def test_a_job_that_raises_fails_at_once(client, player, monkeypatch):
    monkeypatch.setattr(studies, "review", lambda *_: 1 / 0)
    url = ask(client, lost_game(player)).json()["url"]
    run_tasks()
    assert client.get(url).json()["status"] == "failed"


@pytest.mark.parametrize(("deaths", "status"), [(1, "done"), (2, "failed")])
def test_a_job_whose_worker_died_gets_one_more_try(client, player, deaths, status):
    url = ask(client, lost_game(player)).json()["url"]
    for _ in range(deaths):
        DBTaskResult.objects.ready().get().claim("a worker that dies")
        jobs.requeue_abandoned_tasks()
        assert not worker.run_next_task()
        DBTaskResult.objects.update(started_at=timezone.now() - LEASE)
        jobs.requeue_abandoned_tasks()
    run_tasks()
    assert client.get(url).json()["status"] == status
    assert Job.objects.get().attempts == deaths + 1


def test_old_jobs_are_forgotten(client, player):
    old, new = (ask(client, lost_game(player)).json()["url"] for _ in range(2))
    Job.objects.filter(pk=old.split("/")[2]).update(asked_at=timezone.now() - timedelta(days=31))
    jobs.forget_old_jobs()
    assert [client.get(url).status_code for url in (old, new)] == [404, 200]


def test_the_pool_fills_with_secret_solved_deals_whose_win_needs_no_job(
    client, player, monkeypatch
):
    monkeypatch.setattr(pool, "POOL_SIZE", 1)
    # This takes the longest.
    monkeypatch.setattr("game.mind.solver.search.shorten", lambda board, win, seconds: win)
    assert dealing.picked_deal(4).grade == ""
    while pool.top_up():
        pass
    pooled = Deal.objects.filter(pooled=True)
    stock = sorted(pooled.values_list("suits", "grade"))
    assert stock == [(suits, grade) for suits in (1, 2, 4) for grade in ("easy", "hard", "medium")]
    for deal in pooled:
        assert deal.secret
        assert wins(deal.board(), msgspec.convert(deal.solution, Win))

    game = starting.start_ranked(player, 2)
    play(game, [["stop"]])
    page = client.get(f"/games/{game.public_id}/solution/").context["page"]
    assert page["findings"] == {"line": game.deal.solution}
    assert pool.top_up()
