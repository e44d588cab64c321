"""What a site does until its worker can start."""

import subprocess
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import msgspec
import pytest

from game.analysis import compilation, jobs, pool, supervisor, understudy
from game.analysis.compiler import SolvedDeal
from game.analysis.models import Job
from game.analysis.worker import run_next_task
from game.mind.solver.search import Win
from game.play import starting
from game.play.cast import BOTS
from game.play.models import Deal
from game.races import lobby
from spider_site.backups import scheduling
from tests.notices.conftest import service  # noqa: F401
from tools.harness import winning
from tools.harness.outside import Device
from tools.harness.players import account, room
from tools.harness.processes import wait_until

SOLVED = SolvedDeal(winning.SEED, 1, msgspec.convert(winning.ACTIONS, Win))


def compiler_that_says(*lines):
    """It then goes on until it is killed."""
    command = ["sh", "-c", 'printf "%s\\n" "$@" && exec cat', "sh", *lines]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@contextmanager
def compiling(*deals):
    with supervisor.worker_alongside(compiler_that_says(msgspec.json.encode(deals), "")):
        yield
    for thread in threading.enumerate():
        if thread.name.endswith("(_stand_in)"):
            thread.join()


@pytest.mark.django_db(transaction=True)
def test_the_first_game_is_on_a_secret_deal_that_can_be_won():
    player = account()
    with compiling(SOLVED):
        deal = starting.start_ranked(player, 1).deal
    assert (deal.seed, deal.secret, deal.solution) == (winning.SEED, True, winning.ACTIONS)


@pytest.mark.django_db(transaction=True)
def test_a_bot_is_seated_once_without_the_worker():
    player = account()
    race = room(player, goal=1)
    job = jobs.ask_for_bot(player, race, BOTS["pixel"])
    with compiling():
        wait_until(Job.objects.filter(pk=job.pk, status="done").exists, "the bot")
    assert run_next_task()
    [seat] = race.seats.exclude(ghost=None)
    assert (seat.ghost.bot, seat.ghost.outcome) == ("pixel", "won")


@pytest.mark.django_db(transaction=True)
def test_notices_do_not_wait_for_the_worker(client, service):  # noqa: F811
    ann, bob, device = account(), account(), Device(service)
    client.force_login(bob)
    client.post("/notices/push/", device.form)
    client.force_login(ann)
    client.post(f"/players/{bob}/challenge/", {"suits": 1, "days": 1})
    with compiling():
        assert "/races/" in device.wait_for_message()["url"]


@pytest.mark.django_db(transaction=True)
def test_the_daily_back_up_waits_for_the_compiler(settings, monkeypatch):
    started = []
    settings.SPIDER_BACKUPS = True
    for name, value in {
        "_not_before": 0,
        "_process": None,
        "daily_is_due": lambda: True,
        "start_command": lambda *words: started.append(words),
    }.items():
        monkeypatch.setattr(scheduling, name, value)
    with compiling():
        scheduling.start_daily_if_due()
        assert not started
    scheduling.start_daily_if_due()
    assert started


@pytest.mark.django_db
@pytest.mark.parametrize("output", ["", '[{"seed":'])
def test_a_compiler_that_dies_does_not_keep_the_site_waiting(output, monkeypatch):
    monkeypatch.setattr(compilation, "connection", SimpleNamespace(close=lambda: None))
    stocked = threading.Event()
    compilation.see_through(subprocess.Popen(["printf", output], stdout=subprocess.PIPE), stocked)
    assert stocked.is_set()
    assert not Deal.objects.exists()


@pytest.mark.django_db
def test_a_bot_that_cannot_be_played_or_seated_fails_its_job(monkeypatch):
    player = account()
    race = room(player, goal=1, capacity=2)
    job = jobs.ask_for_bot(player, race, BOTS["pixel"])
    lobby.join(race.pk, account().pk)
    assert understudy.seat_next_bot()
    job.refresh_from_db()
    assert (job.status, race.seats.exclude(ghost=None).count()) == ("failed", 0)

    monkeypatch.setattr(understudy, "_play_ahead", lambda *_: 1 / 0)
    host = account()
    job = jobs.ask_for_bot(host, room(host), BOTS["pixel"])
    assert [understudy.seat_next_bot() for _ in range(2)] == [True, False]
    job.refresh_from_db()
    assert (job.status, job.error) == ("failed", "unavailable")


@pytest.mark.django_db
def test_first_deals_go_only_where_the_pool_has_none_and_are_graded_later():
    pool.add_first_deals([SOLVED])
    pool.add_first_deals([SolvedDeal("another", 1, []), SolvedDeal("another", 2, [])])
    assert list(Deal.objects.order_by("pk").values_list("suits", "grade")) == [(1, ""), (2, "")]
    assert not pool.has_every_suit_count()
    assert pool.top_up()
    finished = Deal.objects.get(suits=1)
    assert finished.grade
    assert 0 < len(finished.solution) <= len(winning.ACTIONS)
