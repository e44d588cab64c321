from datetime import timedelta

import pytest
from django.utils import timezone

from game.analysis import studies
from game.analysis.models import Job
from game.protocol.pages import Coaching
from tests.analysis.test_coaching import finished_race
from tests.analysis.work import lost_game, run_tasks
from tools.harness.players import account, room

BUSY = {"error": "unavailable"}


def others_ask(count, kind, **fields):
    expires_at = timezone.now() + timedelta(minutes=10)
    Job.objects.bulk_create(Job(kind=kind, expires_at=expires_at, **fields) for _ in range(count))


def ask(client, player, kind="coach"):
    return client.post(f"/games/{lost_game(player).public_id}/{kind}/").json()


def wait_of(client, answer):
    return client.get(answer["url"]).json()["wait_seconds"]


def test_a_job_says_its_wait_which_shortens_as_the_queue_moves(client, player):
    others_ask(10, "coach")
    others_ask(2, "review")
    others_ask(50, "coach", in_bulk=True)
    answer = ask(client, player)
    others_ask(5, "coach")
    assert wait_of(client, answer) == 70
    Job.objects.filter(kind="review").update(status="done")
    assert wait_of(client, answer) == 50


@pytest.mark.parametrize("kind", ["coach", "review", "solution"])
def test_a_job_that_might_expire_behind_any_others_is_refused_at_once(client, player, kind):
    others_ask(30, "review")
    assert wait_of(client, ask(client, player, kind)) == 300
    assert ask(client, player, kind) == BUSY


def test_a_slow_machine_admits_fewer_and_a_few_short_games_admit_no_more(client, player):
    others_ask(20, "coach")
    others_ask(3, "coach", status="done", seconds=0.1)
    answer = ask(client, player)
    assert wait_of(client, answer) == 100
    Job.objects.filter(status="done").update(seconds=20)
    assert (wait_of(client, answer), ask(client, player)) == (400, BUSY)


def test_more_workers_admit_more(client, player):
    others_ask(97, "coach")
    assert ask(client, player) == BUSY
    others_ask(2, "coach", touched_at=timezone.now())
    assert wait_of(client, ask(client, player)) == round(99 * 5 / 2)


def test_a_bot_waits_only_for_other_bots(client, player):
    address = f"/races/{room(player).code}/bots/"
    others_ask(30, "review")
    others_ask(3, "bot", level="expert")
    assert wait_of(client, client.post(address, {"level": "easy"}).json()) == 24
    others_ask(1, "bot", level="expert")
    refusal = client.post(address, {"level": "easy"})
    assert (refusal.status_code, refusal.json(), refusal["Retry-After"]) == (503, BUSY, "30")


def test_a_races_games_wait_for_those_asked_for_later_too(client, player):
    answer = client.post(f"/races/{finished_race(account(), player)}/coach/").json()
    assert wait_of(client, answer) == 0
    others_ask(4, "coach")
    assert wait_of(client, answer) == 20


def test_a_job_that_is_taken_up_at_the_last_moment_is_answered_and_timed(
    client, player, monkeypatch
):
    url, seen = ask(client, player)["url"], []
    last_moment = timezone.now() + timedelta(seconds=30)
    Job.objects.update(expires_at=last_moment)

    def coaching_of(*_):
        seen.append(Job.objects.get().expires_at)
        return Coaching(100, 0, 0, [])

    monkeypatch.setattr(studies, "coaching_of", coaching_of)
    run_tasks()
    assert seen[0] > last_moment
    assert client.get(url).json()["status"] == "done"
    assert Job.objects.get().seconds > 0
