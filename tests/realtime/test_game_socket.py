import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from websockets.exceptions import InvalidStatus

from game.accounts.guests import create_guest
from game.play import starting
from game.play.models import Entry, Game, Result
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS, SEED


@pytest.fixture
def game(site):
    return solo_game(account())


@pytest.fixture
def socket(site, game):
    return site.game_socket(game, game.player)


def test_the_snapshot_shows_ten_cards_and_no_seed(socket):
    assert socket.snapshot["yours"]
    assert sum(face is not None for face in socket.state["board"]["faces"]) == 10
    assert SEED not in json.dumps(socket.heard, ensure_ascii=False)


def test_a_guest_can_play(site):
    guest = create_guest()
    assert site.game_socket(solo_game(guest), guest).play(ACTIONS[:1])["seq"] == 1


def test_a_win_is_recorded_and_reveals_the_seed(game, socket):
    state = socket.play(ACTIONS)
    assert (state["status"], state["seed"], state["score"]) == ("won", SEED, 1300 - len(ACTIONS))
    result = Result.objects.get(game=game)
    assert (result.won, result.ranked, result.assisted) == (True, True, False)
    assert result.time_ms == state["clock_ms"]
    assert socket.act("undo")["code"] == "game_over"


def test_a_retry_is_answered_and_not_applied_twice(site, game, socket):
    socket.act("deal", id="once")
    socket.act("deal")
    answer = site.game_socket(game, game.player).act("deal", id="once", base=0)
    assert (answer["type"], answer["seq"], answer["state"]["seq"]) == ("ack", 1, 2)
    assert Entry.objects.filter(game=game).count() == 2


def test_a_retry_cannot_pass_for_a_hint(socket):
    socket.act("deal", id="once")
    assert socket.act("hint", id="once", base=0)["hints"] is None


def test_resending_a_hints_id_with_any_action_is_never_a_free_search(socket):
    assert socket.act("hint", id="once")["hints"]
    assert socket.act("deal", id="once", base=0)["hints"] is None
    for _ in range(60):
        socket.send("act", id="once", base=0, action=["hint"])
    assert socket.expect("error")["code"] == "too_fast"


def test_the_clock_leaves_out_a_night_with_no_socket(site, game):
    play(game, ACTIONS[:1])
    Game.objects.filter(pk=game.pk).update(started_at=F("started_at") - timedelta(hours=9))
    state = site.game_socket(game, game.player).play(ACTIONS[1:])
    assert (state["status"], state["clock_ms"] < 3_600_000) == ("won", True)
    assert Result.objects.get(game=game).paused


def test_two_tabs_agree_and_the_slower_is_told(site, game, socket):
    other = site.game_socket(game, game.player)
    socket.act("deal")
    assert other.wait_for(seq=1)["board"] == socket.state["board"]
    assert other.act("deal", base=0)["code"] == "stale"
    assert other.expect("game")["state"]["seq"] == 1


def test_an_act_that_follows_a_lost_one_is_not_played_on_another_board(site, game, socket):
    site.game_socket(game, game.player).act("deal")
    assert socket.act("deal", base=1, after="never-stored")["code"] == "stale"
    assert Entry.objects.filter(game=game).count() == 1


def test_ten_moves_that_arrive_together_are_all_accepted(socket):
    for base, action in enumerate(ACTIONS[:10]):
        after = str(base - 1) if base else None
        socket.send("act", id=str(base), base=base, after=after, action=action)
    assert [socket.expect("ack")["seq"] for _ in range(10)] == list(range(1, 11))


def test_a_hint_leaves_the_game_assisted_after_a_reload(site, game, socket):
    advice = socket.act("hint")
    assert len(advice["purposes"]) == len(advice["moves_needed"]) == len(advice["hints"]) > 0
    socket.close()
    assert site.game_socket(game, game.player).play(ACTIONS)["clean"] is False
    assert Result.objects.get(game=game).assisted


def test_a_certain_win_is_offered_and_can_be_played(socket):
    socket.send("assess")
    assert socket.expect("assessment") == {
        "type": "assessment",
        "seq": 0,
        "stuck": False,
        "finish": None,
    }
    socket.play(ACTIONS[:-1])
    socket.send("assess")
    assert socket.play(socket.expect("assessment")["finish"])["status"] == "won"


def test_a_pause_covers_the_table_for_watchers_too(site, game, socket):
    watcher = site.game_socket(game)
    assert socket.act("pause")["state"]["board"] is None
    assert watcher.wait_for(status="paused")["board"] is None


def test_a_watcher_sees_moves_and_cannot_make_them(site, game, socket):
    watcher = site.game_socket(game, account())
    assert watcher.act("deal")["code"] == "forbidden"
    socket.act("deal")
    assert watcher.wait_for(seq=1)["board"] == socket.state["board"]


def test_a_game_ended_elsewhere_says_so(game, socket):
    starting.abandon_solo(game.player)
    assert socket.act("deal")["code"] == "game_over"
    assert socket.wait_for(status="stopped")["seq"] == 0


@pytest.mark.parametrize(
    ("text", "act_id"),
    [
        ("", None),
        ("[]", None),
        (b"\x00\xff", None),
        ('{"type": "cheat"}', None),
        ('{"type": "ping", "x": ' + "[" * 4000, None),
        ('{"type": "ping", "x": "' + "x" * 5000 + '"}', None),
        ('{"type": "act", "id": "a\\u0000", "base": 0, "action": ["deal"]}', None),
        ('{"type": "act", "id": "a", "base": true, "action": ["deal"]}', "a"),
        ('{"type": "act", "id": "a", "base": 99999999999999999999, "action": ["deal"]}', "a"),
        ('{"type": "act", "id": "a", "base": 0, "action": ["move", 1, 1]}', "a"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_message_gets_an_error_and_play_goes_on(socket, text, act_id):
    socket.connection.send(text)
    error = socket.expect("error")
    assert (error["code"], error["id"]) == ("malformed", act_id)
    assert socket.act("deal")["seq"] == 1


def test_an_illegal_move_costs_nothing(socket):
    assert socket.act("move", 0, 3, 1)["code"] == "face_down"
    assert socket.act("deal", base=2**53)["code"] == "stale"
    assert socket.act("deal")["state"]["score"] == 499


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
def test_another_origin_is_turned_away(site, game, origin):
    with pytest.raises(InvalidStatus, match="403"):
        site.game_socket(game, game.player, origin=origin)


def test_an_unknown_game_is_named_as_such(site):
    socket = site.socket("/ws/games/nothing/")
    assert socket.expect("error")["code"] == "not_found"
    assert socket.close_code() == 4404


def test_a_socket_closes_when_its_session_ends(site, game, socket):
    other_device = site.game_socket(game, game.player)
    Session.objects.filter(session_key=socket.session).delete()
    site.post("/accounts/logout/", other_device.session)
    assert (socket.close_code(), other_device.close_code()) == (4401, 4401)
