import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from django.db import connection

from game.analysis import jobs, pool, studies, supervisor, worker
from game.analysis.models import Job
from game.background_commands import start_command
from game.play.cast import BOTS
from game.play.models import Deal
from tests.analysis.work import lost_game
from tools.catalogues import ROOT
from tools.harness import winning
from tools.harness.players import account, room, solo_game
from tools.harness.processes import wait_until
from tools.harness.site import site_environment

PATIENCE = 300  # a new worker may have to compile first


def worker_of(site, other_than=None):
    def running():
        with suppress(psutil.NoSuchProcess):
            children = set(psutil.Process(site.process.pid).children()) - {other_than}
            return next((child for child in children if "worker" in child.cmdline()), None)

    return wait_until(running, "a worker to start", PATIENCE)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_command_beside_the_server_has_a_low_priority():
    with start_command("--version") as command:
        assert psutil.Process(command.pid).nice() >= 10


def test_serve_keeps_a_worker_that_the_site_can_do_without(new_site):
    site = new_site(SPIDER_WORKER="true")
    assert pool.has_every_suit_count()  # before its first visitor
    first = worker_of(site)
    first.kill()
    player = account()
    game = solo_game(player)
    site.game_socket(game, player).play(winning.ACTIONS[:3])
    assert game.entries.count() == 3

    second = worker_of(site, other_than=first)
    job = jobs.ask_for_study(player, lost_game(player), Job.Kind.REVIEW)
    wait_until(Job.objects.filter(pk=job.pk, status="done").exists, "the review", PATIENCE)
    wait_until(Deal.objects.exclude(grade="").exists, "a graded deal", PATIENCE)

    site.kill()
    wait_until(lambda: has_ended(second), "the worker to follow its server", PATIENCE)
    site.start()
    third = worker_of(site)
    site.stop()
    assert has_ended(third)


def test_the_pause_before_a_new_worker_grows_until_one_has_a_healthy_run(monkeypatch):
    pauses = []

    def start(*_):
        monkeypatch.setattr(supervisor, "_HEALTHY_SECONDS", 0 if len(pauses) == 3 else PATIENCE)
        process = subprocess.Popen(["false"])
        process.wait()
        return process

    class Stopping:
        def wait(self, seconds):
            pauses.append(seconds)
            return len(pauses) == 5

    monkeypatch.setattr(supervisor, "start_command", start)
    supervisor._keep_one_running(Stopping())
    assert pauses == [1, 2, 4, 1, 2]


@pytest.mark.django_db(transaction=True)
@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_bot_is_seated_while_a_review_runs(monkeypatch):
    reviewing, seated = threading.Event(), threading.Event()

    def long_review(game, report):
        reviewing.set()
        seated.wait(PATIENCE)

    def stop():
        connection.close()
        raise SystemExit

    monkeypatch.setattr(studies, "review_of", long_review)
    monkeypatch.setattr(pool, "POOL_SIZE", 0)
    player = account()
    race = room(player)
    for _ in range(2):
        jobs.ask_for_study(player, lost_game(player), Job.Kind.REVIEW)
    others = set(threading.enumerate())
    with ThreadPoolExecutor(1) as threads:
        threads.submit(worker.work, {})
        try:
            assert reviewing.wait(PATIENCE)
            jobs.ask_for_bot(player, race, BOTS["pixel"])
            wait_until(lambda: race.seats.count() == 2, "the bot", PATIENCE)
            assert [job.kind for job in Job.objects.filter(status="done")] == ["bot"]
        finally:
            monkeypatch.setattr(worker, "close_old_connections", stop)
            seated.set()
    for thread in set(threading.enumerate()) - others:
        thread.join(PATIENCE)


def test_a_web_process_does_not_import_numba(tmp_path):
    script = (
        "import sys, spider_site.asgi, spider_site.urls, spider_site.serving.server\n"
        "import spider_site.cli, game.analysis.supervisor\n"
        "assert 'game.analysis.tasks' in sys.modules\n"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    env = site_environment(tmp_path, {"DJANGO_SETTINGS_MODULE": "spider_site.settings"})
    subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, check=True)


def test_of_the_commands_only_runserver_loads_daphne(tmp_path):
    script = (
        "import sys, django\n"
        "django.setup()\n"
        "import spider_site.management.commands.worker\n"
        "print('twisted' in sys.modules, django.core.management.get_commands()['runserver'])"
    )
    env = site_environment(tmp_path, {"DJANGO_SETTINGS_MODULE": "spider_site.settings"})
    said = [
        subprocess.check_output([sys.executable, "-c", script, name], env=env, cwd=ROOT).split()
        for name in ("worker", "runserver")
    ]
    assert (said[0][0], said[1]) == (b"False", [b"True", b"daphne"])
