import subprocess
import sys
from contextlib import suppress

import psutil

from game.analysis import asking
from game.analysis.models import Job
from game.analysis.working import warm_up
from game.play.models import Deal
from tests.analysis.work import lost_game
from tests.support import winning
from tests.support.players import account, solo_game
from tools.catalogues import ROOT
from tools.harness.site import site_environment, wait_until

PATIENCE = 300  # the worker gives way to everything else on the machine


def worker_of(site, other_than=None):
    def running():
        children = psutil.Process(site.process.pid).children()
        return next((child for child in children if child != other_than), None)

    return wait_until(running, "a worker to start")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_serve_keeps_a_worker_that_the_site_can_do_without(new_site):
    warm_up()  # fills the cache at our own priority
    site = new_site(SPIDER_WORKER="true")
    first = worker_of(site)
    first.kill()
    player = account()
    game = solo_game(player)
    site.game_socket(game, player).play(winning.ACTIONS[:3])
    assert game.entries.count() == 3

    second = worker_of(site, other_than=first)
    job = asking.ask_for_study(player, lost_game(player), Job.Kind.REVIEW)
    wait_until(Job.objects.filter(pk=job.pk, status="done").exists, "the review", PATIENCE)
    wait_until(Deal.objects.filter(pooled=True).exists, "a solved deal", PATIENCE)
    assert second.nice() >= 10

    site.kill()
    wait_until(lambda: has_ended(second), "the worker to follow its server", PATIENCE)
    site.start()
    third = worker_of(site)
    site.stop()
    assert has_ended(third)


def test_a_web_process_does_not_import_numba(tmp_path):
    script = (
        "import sys, spider_site.asgi, spider_site.urls, spider_site.server, spider_site.cli\n"
        "assert 'game.analysis.tasks' in sys.modules\n"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    env = site_environment(tmp_path, {"DJANGO_SETTINGS_MODULE": "spider_site.settings"})
    subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, check=True)
