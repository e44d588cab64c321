"""Two web processes, and the operator's commands, with PgBouncer in transaction mode."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from game import advisory_locks
from game.play.models import Entry
from tests.ops.operating import spider
from tests.support.live import LiveSite, installed
from tools.harness.orm import orm_at
from tools.harness.players import account, game_in, play, running_race, solo_game
from tools.harness.postgres import PgBouncer, Postgres
from tools.harness.processes import wait_until
from tools.harness.redis import Redis
from tools.harness.sessions import cookie_header, open_session
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.cluster

POOL = 3


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pgbouncer")
    with ExitStack() as stack:
        postgres = stack.enter_context(installed(Postgres, TimeZone="Europe/Paris"))
        # What outlives a transaction is wiped each time, so relying on it fails each time.
        settings = {"server_reset_query_always": "1", "default_pool_size": str(POOL)}
        bouncer = stack.enter_context(installed(PgBouncer, postgres, **settings))
        env = {
            "DATABASE_URL": bouncer.before(postgres.new_database()),
            "REDIS_URL": stack.enter_context(installed(Redis, folder)).url,
        }
        sites = [LiveSite(folder, env), LiveSite(folder, env)]
        for site in sites:  # together, so that both find a database to migrate
            site.launch()
            stack.callback(site.stop)
        for site in sites:
            site.wait_until_up()
        yield SimpleNamespace(postgres=postgres, bouncer=bouncer, east=sites[0], west=sites[1])


@pytest.fixture
def cluster(servers, django_db_blocker):
    with django_db_blocker.unblock(), servers.east.in_use(), servers.west.in_use():
        yield servers


def test_the_lock_on_migrations_lasts_as_long_as_they_do(cluster):
    def is_free():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", advisory_locks.MIGRATIONS)
            return cursor.fetchone()[0]

    with advisory_locks.held_across_transactions(advisory_locks.MIGRATIONS, "default"):
        assert not is_free()
    assert is_free()


def test_a_race_its_pages_and_an_export_share_a_few_connections(cluster):
    ann, bob = account("ann"), account("bob")
    race = running_race(ann, bob, rated=True)
    fan = cluster.west.race_socket(race)
    cluster.east.game_socket(game_in(race, ann), ann).play(ACTIONS)
    cluster.west.game_socket(game_in(race, bob), bob).act("stop")
    results = fan.expect("room", lambda room: room["race"]["phase"] == "finished")
    assert [seat["place"] for seat in results["seats"]] == [1, 2]

    session = open_session(ann)
    for path in ("/", "/play/", "/races/", f"/races/{race.code}/", "/watch/", "/leaderboards/"):
        assert cluster.east.get(path, **cookie_header(session))[0] == 200
    assert cluster.east.post("/accounts/export/", session).status == 200
    assert 0 < cluster.postgres.connections() <= POOL


def test_pruning_backing_up_and_restoring(cluster, tmp_path):
    game = solo_game(account())
    play(game, ACTIONS[:5])
    Session.objects.filter(pk=open_session(game.player)).update(expire_date=timezone.now())
    env = cluster.east.env
    pruned = spider(env, "manage", "prune")
    assert (pruned.stderr, pruned.stdout.splitlines()[0]) == ("", "sessions: 1")

    entries = list(Entry.objects.order_by("game", "seq").values())
    assert spider(env, "manage", "backup", tmp_path / "backup").stderr == ""
    env = env | {"DATABASE_URL": cluster.bouncer.before(cluster.postgres.new_database())}
    assert spider(env, "manage", "restore", tmp_path / "backup").stderr == ""
    with orm_at(env):
        assert list(Entry.objects.order_by("game", "seq").values()) == entries


@pytest.mark.parametrize("victim", ["postgres", "bouncer"])
def test_a_move_is_refused_during_an_outage_and_taken_after_it(cluster, victim):
    game = solo_game(account())
    player = cluster.east.game_socket(game, game.player)
    player.play(ACTIONS[:1])
    connection.close()
    getattr(cluster, victim).kill()
    try:
        assert player.act(*ACTIONS[1], id="retried")["code"] == "unavailable"
    finally:
        getattr(cluster, victim).start()
    wait_until(lambda: player.act(*ACTIONS[1], id="retried").get("seq") == 2, "the move")
    assert game.entries.count() == 2
