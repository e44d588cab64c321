"""What a socket may be told when it is a big screen, or in an any-time race."""

import json
from datetime import timedelta

from django.db.models import F

from game.play import log
from game.play.models import Game
from game.races import lobby
from game.races.locking import changing
from tests.play.logs import retime
from tests.races.staging import STOP, seat_of
from tests.realtime.test_race_socket import faces_in, in_phase, watch
from tools.harness.players import account, game_in, play, room, running_race, start_run
from tools.harness.winning import ACTIONS, SEED


def ticks(socket):
    return [message for message in socket.heard if message["type"] == "tick"]


def standing_of(seat, **wanted):
    def found(tick):
        mine = (one for one in tick["standings"] if one["seat"] == seat)
        return any(wanted.items() <= one.items() for one in mine)

    return found


def test_a_big_screen_shows_only_faces_that_every_racer_has_seen_whoever_is_signed_in(site):
    ann, bob = account(), account()
    race = running_race(ann, bob)
    leader = play(game_in(race, ann), ACTIONS[:30])
    laggard = play(game_in(race, bob), [*ACTIONS[:3], STOP])
    for who in (ann, bob, None):
        screen = site.socket(f"/ws/races/{race.code}/tv/", who)
        you = screen.expect("you")
        assert (you["seat"], you["game"], you["host"]) == (None, None, who == ann)
        faces = faces_in(watch(screen, seat_of(race, ann), 30))
        assert faces == leader.cards.board.face_up() & laggard.cards.seen
        assert set() < faces < leader.cards.board.face_up()


def test_a_seatless_host_runs_the_room_from_the_big_screen(site):
    host = account()
    race = room(host, account(), account(), host_plays=False)
    screen = site.socket(f"/ws/races/{race.code}/tv/", host)
    screen.expect("room", lambda room: room["host_present"])
    screen.send("start")
    screen.expect("room", in_phase("countdown"))
    screen.send("close")
    screen.expect("room", lambda room: room["race"]["final"])


def test_an_any_time_racer_meets_earlier_runs_on_their_own_clock(site):
    ann, bob = account(), account()
    race = room(ann, bob, days=1)
    earlier, rival = start_run(race, ann), seat_of(race, ann)
    play(earlier, ACTIONS)
    # Her first five moves come in the first second, and the others after five minutes.
    retime(earlier, lambda seq: seq * 200 if seq <= 5 else seq + 300_000)

    racer, stranger = site.race_socket(race, bob), site.race_socket(race)
    screen = site.socket(f"/ws/races/{race.code}/tv/", ann)
    for socket in (racer, stranger, screen):
        socket.expect("room", in_phase("lobby"))
        socket.send("watch", seats=[rival])
        socket.flush()
    assert not any(tick["standings"] or tick["order"] for tick in ticks(racer))

    racer.send("start")
    game = log.games().get(public_id=racer.expect("you", lambda you: you["game"])["game"])
    site.game_socket(game, bob)
    with changing(race.pk):
        Game.objects.filter(pk=game.pk).update(started_at=F("started_at") - timedelta(seconds=4))
    racer.expect("tick", standing_of(rival, seq=5, status="playing"))
    racer.send("sync")
    racer.flush()
    assert max(one["seq"] for tick in ticks(racer) for one in tick["standings"]) == 5
    charts = [told["seats"] for told in racer.heard if told["type"] == "history"]
    assert all(at < 300_000 for chart in charts for one in chart for at, *_ in one["milestones"])
    assert not any(tick["boards"] for tick in ticks(racer))

    play(game, [STOP])
    racer.expect("tick", standing_of(rival, status="won"))
    assert len(watch(racer, rival, len(ACTIONS))["runs"]) == 8
    for socket in (stranger, screen):
        socket.expect("room", lambda room: room["seats"][1]["started"])
        socket.flush()
        assert not any(tick["standings"] or tick["boards"] for tick in ticks(socket))
    assert SEED not in json.dumps(racer.heard + stranger.heard)

    assert racer.refusal("close") == "host_only"
    screen.send("close")
    assert stranger.expect("room", in_phase("finished"))["race"]["seed"] == SEED
    assert len(stranger.expect("history")["seats"]) == 2


def test_two_who_run_at_once_see_each_other_move(site):
    ann, bob = account(), account()
    race = room(ann, days=1)
    lobby.join(race.pk, bob.pk)
    start_run(race, bob)
    racer = site.race_socket(race, bob)
    racer.expect("room", in_phase("racing"))
    play(start_run(race, ann), ACTIONS[:3])
    racer.expect("tick", standing_of(seat_of(race, ann), seq=3))
