"""Each limit in docs/developers/public/protocol.md, met from a real socket."""

import json
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game.engine.records import MAX_ACTIONS
from game.play.state import LogEntry
from game.protocol.errors import Refused
from game.protocol.play import Hint
from game.realtime.plumbing.back_pressure import BEHIND_AT, CUT_OFF_AT
from game.realtime.plumbing.rate_limits import address_of
from tests.ops.operating import TOKEN, metric
from tests.play.logs import write_entries
from tools.harness.players import account, game_in, room, running_race, solo_game
from tools.harness.processes import wait_until
from tools.harness.sessions import cookie_header, open_session
from tools.harness.winning import ACTIONS


@pytest.fixture
def game(site):
    return solo_game(account())


@pytest.fixture
def socket(site, game):
    return site.game_socket(game, game.player)


def test_a_message_may_have_4096_characters(socket):
    ping = json.dumps({"type": "ping"})
    socket.connection.send(ping.ljust(4096))
    socket.expect("pong")
    socket.connection.send(ping.ljust(4097))
    assert "4096" in socket.expect("error")["message"]
    socket.play(ACTIONS[:1])


def test_a_frame_past_64_kib_ends_the_connection(socket):
    socket.connection.send(" " * (64 * 1024 + 1))
    with pytest.raises(ConnectionClosed):
        socket.receive()


def test_the_deepest_nesting_that_fits_is_refused(socket):
    socket.connection.send('{"x":' + "[" * 4090)
    assert socket.expect("error")["code"] == "malformed"
    socket.play(ACTIONS[:1])


def test_a_burst_is_allowed_then_refused_then_cut_off(site, game, socket):
    with suppress(ConnectionClosed):
        for _ in range(3000):
            socket.send("ping")
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.receive()
    answers = [message.get("code", message["type"]) for message in socket.heard[1:]]
    assert answers.index("too_fast") >= 200
    assert closed.value.rcvd.code == 4501
    site.game_socket(game, game.player).play(ACTIONS[:1])


def test_a_player_has_32_sockets_and_gets_one_back_on_closing_it(site, game):
    session = open_session(game.player)
    tabs = [site.game_socket(game, session=session) for _ in range(32)]
    path = f"/ws/games/{game.public_id}/"
    extra = site.socket(path, session=session)
    assert extra.expect("error")["code"] == "too_many_sockets"
    assert extra.close_code() == 4429
    tabs[0].close()
    wait_until(lambda: site.socket(path, session=session).receive()["type"] == "game", "a place")


def test_watchers_without_a_session_are_counted_by_address(new_site):
    site = new_site(SPIDER_SOCKETS_PER_ADDRESS="2", SPIDER_PROXIES="1")
    game = solo_game(account())
    url = site.socket_url(f"/ws/games/{game.public_id}/")

    with ExitStack() as held:

        def watch(address, **headers):
            headers["X-Forwarded-For"] = address
            socket = connect(url, origin=site.url, additional_headers=headers, proxy=None)
            first = json.loads(held.enter_context(socket).recv(30))
            return first.get("code", first["type"])

        school = "203.0.113.9"
        assert [watch(school) for _ in range(3)] == ["game", "game", "too_many_sockets"]
        assert watch(school, **cookie_header(open_session(game.player))) == "game"
        assert watch("203.0.113.10") == "game"
        assert [watch("127.0.0.1") for _ in range(3)] == ["game"] * 3
        held.close()
        wait_until(lambda: watch(school) == "game", "a place")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted"),
    [
        (0, ["203.0.113.9"], "192.0.2.1"),
        (1, ["198.51.100.7, 203.0.113.9"], "203.0.113.9"),
        (2, ["198.51.100.7", "203.0.113.9"], "198.51.100.7"),
        (1, ["2001:db8::1:2"], "2001:db8::/64"),
        (1, ["::ffff:203.0.113.9"], "203.0.113.9"),
        (1, ["nonsense"], ""),
        (3, [], ""),
    ],
)
def test_only_our_own_proxies_are_believed_about_an_address(settings, proxies, forwarded, counted):
    settings.SPIDER_PROXIES = proxies
    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    assert address_of({"headers": headers, "client": ["192.0.2.1", 50000]}) == counted


def test_a_host_has_five_open_rooms(db):
    host = account()
    for _ in range(5):
        room(host)
    with pytest.raises(Refused, match="at most 5"):
        room(host)


def test_a_game_at_its_last_action_can_still_be_ended(site, game):
    write_entries(game, [LogEntry("hint", Hint(), 0)] * (MAX_ACTIONS - 1))
    socket = site.game_socket(game, game.player)
    assert socket.play(ACTIONS[:1])["seq"] == 20_000
    assert socket.act(*ACTIONS[1])["code"] == "too_many_actions"
    assert socket.act("stop")["state"]["status"] == "stopped"


def test_a_spectator_follows_12_boards_and_says_200_characters(site):
    fan = site.race_socket(room(account()), account())
    fan.send("watch", seats=list(range(12)))
    fan.send("say", text="é" * 200)
    fan.expect("chat")
    assert fan.refusal("watch", seats=list(range(13))) == "malformed"
    assert fan.refusal("say", text="é" * 201) == "malformed"


def test_clients_that_do_not_read_are_skipped_or_cut_off_and_leave_nothing_behind(new_site):
    site = new_site(SPIDER_MESSAGE_RATE="1000000", SPIDER_METRICS_TOKEN=TOKEN)
    ann = account()
    race = running_race(ann, account())
    path = f"/ws/races/{race.code}/"
    watch = json.dumps({"type": "watch", "seats": [seat.pk for seat in race.seats.all()]})

    # With a queue of one, this client really stops reading from its connection.
    deaf = connect(site.socket_url(path), origin=site.url, max_queue=1, close_timeout=0, proxy=None)
    with deaf, suppress(ConnectionClosed):
        for _ in range(CUT_OFF_AT // 1000):
            deaf.send(watch)
        wait_until(lambda: metric(site, "spider_socket_closes_total", code="4501"), "the cut-off")
        wait_until(lambda: not metric(site, "spider_live_rooms"), "the room to be let go")
    assert metric(site, "spider_socket_closes_total", code="4501") == 1

    # This one reads, but holds back the receipts that would prove it.
    slow, prompt, unproven = site.socket(path), site.socket(path), []
    while sum(map(len, unproven)) < BEHIND_AT + 10_000:
        slow.connection.send(watch)
        unproven.append(slow.connection.recv(30))
    racer = site.game_socket(game_in(race, ann), ann)
    for seq, action in enumerate(ACTIONS[:2], start=1):
        racer.act(*action)
        prompt.expect(
            "tick", lambda tick, seq=seq: seq in [one["seq"] for one in tick["standings"]]
        )
    slow.send("ping")
    while '"pong"' not in unproven[-1]:
        unproven.append(slow.connection.recv(30))
    assert not any('"seq":1' in text for text in unproven)
    slow.send("receipt", token=json.loads([t for t in unproven if '"probe"' in t][-1])["token"])
    slow.expect("room")
    assert [standing["seq"] for standing in slow.expect("tick")["standings"]] == [2, 0]

    for socket in (slow, prompt, racer):
        socket.close()
    held = ("spider_sockets", "spider_live_rooms", "spider_live_games")
    wait_until(lambda: not any(metric(site, name) for name in held), "the caches to empty")
