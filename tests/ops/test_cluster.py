"""Two web processes on PostgreSQL and Redis, with each part taken away in turn."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
import redis
from django.contrib.sessions.models import Session
from django.db import connection

from game.changes import game_topic, moves_topic
from game.leaderboards.models import RatingChange
from game.play import log
from game.play.models import Result
from game.races import attendance
from tests.ops.operating import TOKEN, metric
from tests.support.live import LiveSite, installed
from tests.support.sockets import GameSocket, Socket
from tools.harness.players import account, game_in, let_time_pass, running_race, solo_game
from tools.harness.postgres import Postgres
from tools.harness.processes import wait_until
from tools.harness.proxy import Proxy, upstreams_at
from tools.harness.redis import Redis
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.cluster

# redis-py gives up on a silent connection after 5 s, and this Redis on an idle client after 1.
LONGER_THAN_REDIS_TIMEOUTS = 6.5


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        postgres = stack.enter_context(installed(Postgres))
        broker = stack.enter_context(installed(Redis, folder, timeout="1"))
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": broker.url}
        env["SPIDER_METRICS_TOKEN"] = TOKEN
        sites = [LiveSite(folder, env), LiveSite(folder, env)]
        for site in sites:  # together, so that both find a database to migrate
            site.launch()
            stack.callback(site.stop)
        for site in sites:
            site.wait_until_up()
        yield SimpleNamespace(postgres=postgres, redis=broker, east=sites[0], west=sites[1])


@pytest.fixture
def cluster(servers, django_db_blocker):
    with django_db_blocker.unblock(), servers.east.in_use(), servers.west.in_use():
        yield servers


@pytest.fixture
def table(cluster):
    """A race in which Ann plays on one process, while Bob and a spectator are on the other."""
    ann, bob = account("ann"), account("bob")
    race = running_race(ann, bob)
    fan = cluster.west.race_socket(race)
    fan.send("watch", seats=[race.seats.get(player=ann).pk])
    return SimpleNamespace(
        race=race,
        game=game_in(race, ann),
        ann=cluster.east.game_socket(game_in(race, ann), ann),
        bob=cluster.west.game_socket(game_in(race, bob), bob),
        fan=fan,
    )


def sees_the_same_board(fan, racer):
    seq = racer.state["seq"]
    tick = fan.expect("tick", lambda tick: any(board["seq"] == seq for board in tick["boards"]))
    return tick["boards"][0]["board"] == racer.state["board"]


def finish(table):
    table.ann.play(ACTIONS[table.ann.state["seq"] :])
    table.bob.act("stop")
    results = table.fan.expect("room", lambda room: room["race"]["phase"] == "finished")
    assert [seat["place"] for seat in results["seats"]] == [1, 2]
    assert len(log.entries_of(table.game)) == len(ACTIONS)
    assert Result.objects.filter(game__seat__race=table.race).count() == 2


def subscribers(cluster, topic):
    with redis.Redis.from_url(cluster.redis.url) as client:
        return client.pubsub_numsub(f"asgi__group__{topic}")[0][1]


def test_racers_and_a_spectator_on_different_processes_share_a_race(table):
    table.ann.play(ACTIONS[:15])
    assert sees_the_same_board(table.fan, table.ann)
    finish(table)


def test_of_two_tabs_on_different_processes_one_wins_each_turn(cluster):
    game = solo_game(account())
    tabs = [site.game_socket(game, game.player) for site in (cluster.east, cluster.west)]
    for base, action in enumerate(ACTIONS[:30]):
        for number, tab in enumerate(tabs):
            tab.send("act", id=f"{number}-{base}", base=base, action=action)
        answers = [tab.expect("ack error") for tab in tabs]
        assert sorted(answer.get("code", "ack") for answer in answers) == ["ack", "stale"]
    assert tabs[0].wait_for(seq=30)["board"] == tabs[1].wait_for(seq=30)["board"]


def test_a_racer_whose_process_is_killed_carries_on_at_the_other(cluster, table):
    table.ann.play(ACTIONS[:10])
    table.ann.send("act", id="in-flight", base=10, action=ACTIONS[10])
    cluster.east.kill()
    try:
        table.ann = cluster.west.game_socket(table.game, session=table.ann.session)
        assert table.ann.act(*ACTIONS[10], id="in-flight", base=10)["state"]["seq"] == 11
        assert sees_the_same_board(table.fan, table.ann)
        finish(table)
    finally:
        cluster.east.start()


def test_behind_the_proxy_a_room_is_on_one_process_and_outlives_it(cluster, tmp_path):
    def join(racer):
        game = game_in(race, racer)
        socket = GameSocket(door, f"/ws/races/{race.code}/games/{game.public_id}/", racer)
        held.callback(socket.close)
        socket.expect("game")
        return socket

    def watch():
        fan = Socket(door, f"/ws/races/{race.code.lower()}/")
        held.callback(fan.close)
        fan.send("watch", seats=[race.seats.get(player=ann).pk])
        return fan

    ann, bob = account("ann"), account("bob")
    race, sites = running_race(ann, bob), [cluster.east, cluster.west]
    upstreams = upstreams_at(site.port for site in sites)
    with ExitStack() as held:
        door = held.enter_context(installed(Proxy, tmp_path, upstreams, tls=False))
        wait_until(lambda: not any(metric(one, "spider_sockets") for one in sites), "quiet")
        racer, _, fan = join(ann), join(bob), watch()
        racer.play(ACTIONS[:10])
        assert sees_the_same_board(fan, racer)
        [home] = [site for site in sites if metric(site, "spider_sockets")]
        racer.send("act", id="in-flight", base=10, action=ACTIONS[10])
        home.kill()
        held.callback(home.start)

        table = SimpleNamespace(race=race, game=game_in(race, ann), fan=watch())
        table.ann, table.bob = join(ann), join(bob)
        assert table.ann.act(*ACTIONS[10], id="in-flight", base=10)["state"]["seq"] == 11
        assert sees_the_same_board(table.fan, table.ann)
        finish(table)


def test_moves_are_announced_only_once_another_process_has_a_socket_in_the_room(cluster):
    ann = account()
    race = running_race(ann, account())
    at_home = cluster.east.race_socket(race, ann)
    at_home.expect("room", lambda room: room["seats"][0]["present"])
    racer = cluster.east.game_socket(game_in(race, ann), ann)
    with redis.from_url(cluster.redis.url) as client, client.pubsub() as ear:
        ear.psubscribe(f"*{moves_topic(race.pk)}")
        assert ear.get_message(timeout=30)["type"] == "psubscribe"
        racer.play(ACTIONS[:1])
        at_home.expect("tick", lambda tick: any(one["seq"] for one in tick["standings"]))
        assert ear.get_message() is None
        cluster.west.race_socket(race)
        assert ear.get_message(timeout=30)["type"] == "pmessage"


def test_play_goes_on_without_redis_and_subscriptions_return_with_it(cluster, table):
    topic = moves_topic(table.race.pk)
    wait_until(lambda: subscribers(cluster, topic) == 2, "both processes to subscribe")
    cluster.redis.kill()
    try:
        table.ann.play(ACTIONS[:10])
        assert sees_the_same_board(table.fan, table.ann)
        assert cluster.east.get("/readyz")[0] == cluster.east.get("/")[0] == 200
        latecomer = solo_game(account())
        cluster.east.game_socket(latecomer, latecomer.player).play(ACTIONS[:1])
    finally:
        cluster.redis.start()
    wait_until(lambda: subscribers(cluster, topic) == 2, "both processes to subscribe again")
    wait_until(lambda: subscribers(cluster, game_topic(latecomer.pk)), "the new subscription")
    finish(table)


def test_while_postgresql_is_down_players_are_told_and_afterwards_nothing_is_lost(cluster, table):
    with ThreadPoolExecutor(6) as visitors:  # fills the pool with connections that will die
        list(visitors.map(cluster.east.get, ["/leaderboards/"] * 12))
    table.ann.play(ACTIONS[:10])
    connection.close()
    cluster.postgres.kill()
    try:
        assert table.ann.act(*ACTIONS[10], id="retried")["code"] == "unavailable"
        assert cluster.east.get("/readyz") == (503, "the database is unavailable\n")
        assert cluster.east.get("/healthz")[0] == 200
        latecomer = cluster.west.race_socket(table.race, session=table.bob.session)
        assert latecomer.expect("error")["code"] == "unavailable"
        assert latecomer.close_code() == 4503
    finally:
        cluster.postgres.start()
    assert table.ann.act(*ACTIONS[10], id="retried")["seq"] == 11
    assert sees_the_same_board(table.fan, table.ann)
    assert cluster.east.get("/readyz")[0] == cluster.east.get("/leaderboards/")[0] == 200
    finish(table)


@pytest.mark.skipif(sys.platform != "linux", reason="changes another process's limits")
def test_when_postgresql_can_write_no_more_moves_are_refused_and_none_is_lost(cluster, table):
    table.ann.play(ACTIONS[:10])
    connection.close()
    cluster.postgres.limit_files_to(4096)
    try:
        answer = table.ann.act(*ACTIONS[10], id="retried")
        assert answer["code"] == "unavailable"
        # It cannot write its log, nor then recover, so it gives up.
        cluster.postgres.process.wait(60)
    finally:
        cluster.postgres.kill()
        cluster.postgres.start()
    assert table.ann.act(*ACTIONS[10], id="retried")["seq"] == 11
    assert sees_the_same_board(table.fan, table.ann)
    finish(table)


def test_a_deadline_that_both_processes_see_is_finalised_once(cluster):
    racers = [account() for _ in range(4)]
    race = running_race(*racers, rated=True)
    fans = [site.race_socket(race) for site in (cluster.east, cluster.west)]
    for racer in racers:  # whoever never comes is not rated
        cluster.west.race_socket(race, racer)
    wait_until(lambda: len(attendance.count(race).seats) == 4, "the racers to be present")
    cluster.east.game_socket(game_in(race, racers[2]), racers[2]).play(ACTIONS[:5])
    let_time_pass(race, timedelta(hours=1))
    for fan in fans:
        results = fan.expect("room", lambda room: room["race"]["phase"] == "finished")
        assert [seat["place"] for seat in results["seats"]] == [2, 2, 1, 2]
    assert Result.objects.filter(game__seat__race=race).count() == 4
    assert wait_until(RatingChange.objects.filter(race=race).count, "the ratings") == 3  # losses


def test_a_socket_that_idles_past_redis_s_timeouts_still_publishes_and_hears(cluster):
    game = solo_game(account())
    player = cluster.east.game_socket(game, game.player)
    player.play(ACTIONS[:1])
    time.sleep(LONGER_THAN_REDIS_TIMEOUTS)

    with closing(redis.Redis.from_url(cluster.redis.url).pubsub()) as listener:
        listener.subscribe(f"asgi__group__{game_topic(game.pk)}")
        assert listener.get_message(timeout=30)["type"] == "subscribe"
        player.play(ACTIONS[1:2])
        assert listener.get_message(timeout=30)["type"] == "message"
    assert subscribers(cluster, game_topic(game.pk)) >= 1
    Session.objects.get(pk=player.session).delete()
    assert player.close_code() == 4401
