import json
import re
from datetime import timedelta

import pytest

from game.play.models import Entry, Game
from game.races import chat, lifecycle, lobby
from game.races.formats.ghost import GhostRace
from game.races.formats.live import GRACE
from game.races.formats.quick import Quick
from game.races.terms import Terms
from game.social import relations
from tests.races.staging import age_lobby, fresh, seat_of
from tools.harness.players import (
    account,
    game_in,
    let_time_pass,
    play,
    room,
    running_race,
    solo_game,
)
from tools.harness.processes import wait_until
from tools.harness.sessions import cookie_header, open_session
from tools.harness.winning import ACTIONS, SEED


@pytest.fixture
def ann(site):
    return account("ann")


@pytest.fixture
def bob(site):
    return account("bob")


def in_phase(phase):
    return lambda message: message["race"]["phase"] == phase


def watch(socket, seat, seq):
    socket.send("watch", seats=[seat])
    tick = socket.expect("tick", lambda tick: any(b["seq"] == seq for b in tick["boards"]))
    return tick["boards"][0]["board"]


def faces_in(board):
    return {card for card, face in enumerate(board["faces"]) if face}


def test_a_race_from_the_lobby_to_the_rematch(site, ann, bob):
    race = room(ann)
    host, guest, fan = (site.race_socket(race, who) for who in (ann, bob, None))
    assert host.refusal("start") == "too_few_racers"
    assert fan.refusal("join") == "forbidden"
    guest.send("join")
    host.expect("room", lambda room: [seat["present"] for seat in room["seats"]] == [True, True])
    assert guest.refusal("start") == "host_only"

    host.send("start")
    public_id = host.expect("you", lambda you: you["game"])["game"]
    table = site.game_socket(Game.objects.get(public_id=public_id), ann)
    fan.send("watch", seats=[seat_of(race, ann)])
    table.wait_for(status="playing")
    table.play(ACTIONS)
    fan.expect("tick", lambda tick: any(len(b["board"]["runs"]) == 8 for b in tick["boards"]))
    assert SEED not in json.dumps(fan.heard + host.heard + table.heard, ensure_ascii=False)

    site.game_socket(game_in(race, bob), bob).act("stop")
    results = fan.expect("room", in_phase("finished"))
    assert [seat["place"] for seat in results["seats"]] == [1, 2]
    assert results["race"]["seed"] == SEED

    guest.send("rematch")
    code = fan.expect("room", lambda room: room["race"]["rematch"])["race"]["rematch"]
    next_room = site.socket(f"/ws/races/{code.lower()}/").expect("room")
    assert [row["wins"] for row in next_room["table"]] == [1, 0]


def test_no_card_is_sent_during_the_countdown(site, ann, bob):
    race = running_race(ann, bob)
    let_time_pass(race, -timedelta(minutes=5))
    table, fan = site.game_socket(game_in(race, ann), ann), site.race_socket(race)
    assert (table.state["status"], table.state["board"]) == ("waiting", None)
    assert table.act("deal")["code"] == "not_started"
    fan.send("watch", seats=[seat_of(race, ann)])
    fan.flush()
    assert "faces" not in json.dumps(fan.heard + table.heard)


def test_a_racer_sees_shapes_until_they_finish(site, ann, bob):
    race = running_race(ann, bob)
    socket = site.race_socket(race, bob)
    socket.send("watch", seats=[seat_of(race, ann)])
    site.game_socket(game_in(race, ann), ann).act("deal")
    socket.expect(
        "tick", lambda tick: any(s["shape"]["deals_left"] == 4 for s in tick["standings"])
    )
    assert "faces" not in json.dumps(socket.heard)

    site.game_socket(game_in(race, bob), bob).act("stop")
    assert len(faces_in(socket.expect("tick", lambda t: t["boards"])["boards"][0]["board"])) == 20


def test_a_rival_cannot_open_a_racers_own_socket(site, ann, bob):
    game = game_in(running_race(ann, bob), ann)
    for viewer in (bob, None):
        assert site.socket(f"/ws/games/{game.public_id}/", viewer).receive()["code"] == "forbidden"


def test_a_rated_board_waits_until_every_racer_has_seen_its_cards_and_then_plays_on(site, ann, bob):
    race = running_race(ann, bob, rated=True)
    seat, rival = seat_of(race, ann), site.race_socket(race, bob)
    fans = [site.race_socket(race), site.socket(f"/ws/races/{race.code}/tv/")]
    opening, _ = (watch(fan, seat, 0) for fan in fans)
    site.game_socket(game_in(race, ann), ann).play(ACTIONS[:12])
    for socket in (rival, *fans):
        tick = socket.expect("tick", lambda tick: any(s["moves"] == 12 for s in tick["standings"]))
        assert {one["shape"]["deals_left"] for one in tick["standings"]} == {5}
    assert watch(site.race_socket(race), seat, 0) == opening

    site.game_socket(game_in(race, bob), bob).act("stop")
    for fan in fans:
        [board] = fan.expect("tick", lambda tick: tick["boards"])["boards"]
        assert (board["seq"], board["steps"]) == (12, ACTIONS[:12])


def test_no_page_shows_the_cards_of_a_rated_race_that_goes_on(site, ann, bob):
    race = running_race(ann, bob, rated=True, public=True)
    game = game_in(race, ann)
    play(game, [*ACTIONS[:30], ["stop"]])
    of_game = ("", "replay/", "replay.json", "record.json", "coach/", "review/", "race/")
    paths = [
        *("/", "/watch/", "/races/", f"/players/{ann.username}/"),
        *(f"/races/{race.code}/{page}" for page in ("", "tv/", "replay/", "coach/")),
        *(f"/games/{game.public_id}/{page}" for page in of_game),
        *(f"/api/v1/{kind}/{race.code}/" for kind in ("races", "matches")),
        *(f"/api/v1/games/{game.public_id}/", f"/api/v1/players/{ann.username}/games/"),
    ]
    for session in (None, open_session(bob)):
        for path in paths:
            _, text = site.get(path, **cookie_header(session))
            assert not re.search(rf'"(faces|columns|heights|actions)": ?\[|\b{SEED}\b', text), path


def test_a_spectators_move_is_refused(site, ann, bob):
    race = running_race(ann, bob)
    assert site.race_socket(race).refusal("act", id="a", base=0, action=["deal"]) == "forbidden"
    assert not Entry.objects.filter(game__seat__race=race).exists()


def test_what_spectators_say_waits_for_racers_to_finish(site, ann, bob):
    race = running_race(ann, bob)
    racer, fan = site.race_socket(race, ann), site.race_socket(race, account())
    fan.send("say", text="<b>move the 7</b>")
    fan.expect("chat")
    racer.send("react", reaction="oops")
    assert [line["reaction"] for line in racer.expect("chat")["lines"]] == ["oops"]

    site.game_socket(game_in(race, ann), ann).act("stop")
    assert racer.expect("chat")["lines"][0]["text"] == "<b>move the 7</b>"


def test_an_idle_race_ends_at_its_deadline_and_refuses_late_moves(site, ann, bob):
    race = running_race(ann, bob)
    table, fan = site.game_socket(game_in(race, bob), bob), site.race_socket(race)
    table.play(ACTIONS[:5])
    let_time_pass(race, race.time_limit)
    assert table.act("deal")["code"] == "game_over"
    assert [s["place"] for s in fan.expect("room", in_phase("finished"))["seats"]] == [2, 1]
    assert table.wait_for(status="timed_out")["seq"] == 5


def test_a_ghost_moves_by_itself(site, ann, bob):
    game = solo_game(bob)
    play(game, ACTIONS)
    race = GhostRace.against(ann, Game.objects.get(pk=game.pk))
    let_time_pass(race, GRACE)
    racer = site.race_socket(race, ann)
    tick = racer.expect("tick", lambda tick: any(s["status"] == "won" for s in tick["standings"]))
    assert tick["order"][0] == race.seats.get(ghost=game).pk
    assert site.game_socket(game_in(race, ann), ann).act("deal")["state"]["ranked"] is False


def test_a_deal_whose_answer_is_lost_is_applied_once_and_both_tabs_agree(site, ann, bob):
    game = game_in(running_race(ann, bob), ann)
    dropped, other_tab = site.game_socket(game, ann), site.game_socket(game, ann)
    dropped.send("act", id="once", base=0, action=["deal"])
    other_tab.wait_for(seq=1)
    dropped.close()
    back = site.game_socket(game, ann)
    assert back.act("deal", id="once", base=0)["seq"] == 1
    assert back.state["board"] == other_tab.state["board"]
    assert game.entries.count() == 1


def test_a_race_ends_with_everyone_placed_though_the_host_left_and_the_server_died(new_site):
    site = new_site()
    host, idler, quitter = account(), account(), account()
    race = running_race(host, idler, quitter)
    site.game_socket(game_in(race, host), host).play(ACTIONS[:5])
    site.game_socket(game_in(race, quitter), quitter).act("forfeit")
    site.kill()
    let_time_pass(race, race.time_limit)
    site.start()
    wait_until(lambda: fresh(race).ended_at, "the race to end")
    assert [seat.place for seat in race.seats.all()] == [1, 2, 3]


def test_a_blocked_players_lines_are_not_sent_and_a_removed_line_is_withdrawn(site, ann, bob):
    race = room(ann, bob)
    blocker, speaker = site.race_socket(race, ann), site.race_socket(race, bob)
    speaker.send("say", text="before")
    [line] = blocker.expect("chat")["lines"]
    relations.block(ann.pk, bob.pk)
    assert blocker.expect("you")["blocked"] == [line["speaker"]]
    speaker.send("say", text="after")
    speaker.expect("chat", lambda chat: chat["lines"][-1]["text"] == "after")
    blocker.send("say", text="mine")
    assert [line["text"] for line in blocker.expect("chat")["lines"]] == ["mine"]
    chat.remove(race.remarks.filter(pk=line["id"]))
    speaker.expect("room", lambda room: room["removed_lines"] == [line["id"]])


def test_a_quick_racer_who_was_cut_off_is_seated_again_on_reconnecting(site, ann):
    race = lifecycle.arrange(None, Terms(suits=4), race_format=Quick, rivals=[ann.pk])
    age_lobby(race, timedelta(seconds=20))
    lifecycle.sweep()
    assert not race.seats.exists()
    site.race_socket(race, ann).expect("you", lambda you: you["seat"])
    lobby.leave(race.pk, ann.pk)
