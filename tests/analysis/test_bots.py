from datetime import timedelta

import pytest
from django_tasks_db.models import DBTaskResult

from game.analysis import bots, jobs
from game.analysis.models import Job
from game.analysis.worker import run_next_task
from game.play import log
from game.play.models import Game
from game.protocol.common import PlayerInfo
from game.protocol.play import Stop
from game.races import lifecycle, lobby, matches, placing
from game.races.formats.quick import quick_race
from tests.analysis.work import lost_game, run_tasks
from tests.races.staging import room_shown
from tools.harness import winning
from tools.harness.players import account, game_in, let_time_pass, play, room


def add_bot(client, race, level="hard"):
    return client.post(f"/races/{race.code}/bots/", {"level": level})


@pytest.mark.parametrize(
    ("asked", "level", "name"),
    [({"bot": "Pixel"}, "easy", "Pixel"), ({"level": "medium"}, "medium", "Sphinx")],
)
def test_a_bot_is_asked_for_by_name_or_by_level(client, player, asked, level, name):
    race = room(player)
    client.post(f"/races/{race.code}/bots/", asked)
    run_tasks()
    assert room_shown(race).seats[1].player == PlayerInfo(level, "bot", name)


def test_a_name_that_no_bot_has_is_refused_whatever_the_level(client, player):
    answer = client.post(f"/races/{room(player).code}/bots/", {"bot": "Hal", "level": "easy"})
    assert (answer.status_code, answer.json()) == (400, {"error": "malformed"})


def test_a_bot_races_on_the_clock_and_gives_nothing_away(client, player):
    race = room(player)
    url = add_bot(client, race).json()["url"]
    run_tasks()
    assert client.get(url).json()["status"] == "done"
    seat = race.seats.get(player=None)
    bot = seat.ghost
    assert (bot.bot, bot.outcome, bot.result.ranked) == ("vortex", "won", False)
    assert bot.deal.secret
    for page in ("replay/", "replay.json", "record.json", "coach/", "review/", "solution/"):
        assert client.get(f"/games/{bot.public_id}/{page}").status_code == 403

    lobby.start(race.pk, player.pk)
    let_time_pass(race, lifecycle.COUNTDOWN + timedelta(seconds=30))
    assert 0 < placing.seat_states(race)[seat.pk].seq < bot.result.moves
    play(game_in(race, player), [["stop"]])
    seat.refresh_from_db()
    assert seat.place == 1
    table = client.get("/leaderboards/seed/", {"suits": 1, "seed": race.deal.seed})
    assert bot.public_id not in table.content.decode()


def test_a_bot_that_is_stuck_stops(client, player):
    race = room(player)
    race.deal.seed, race.deal.suits = "pysol:1", 4
    race.deal.save()
    add_bot(client, race, "easy")
    run_tasks()
    bot = Game.objects.get(bot="zigzag")
    assert bot.outcome == "stopped"
    assert log.entries_of(bot)[-1].event == Stop()


def test_a_lone_quick_racer_gets_a_friendly_room_of_their_own(client, player):
    race = quick_race(player, 1)
    assert [add_bot(client, race, level).status_code for level in ("easy", "medium")] == [202, 202]
    run_tasks()
    race.refresh_from_db()
    assert (race.host, race.rated, race.seats.count()) == (player, False, 3)


def test_a_person_who_arrives_first_keeps_the_quick_race_rated(client, player):
    race = quick_race(player, 1)
    url = add_bot(client, race).json()["url"]
    quick_race(account(), 1)
    run_tasks()
    race.refresh_from_db()
    assert client.get(url).json()["error"] == "forbidden"
    assert race.rated
    assert add_bot(client, race).status_code == 403


def test_a_bot_that_comes_too_late_leaves_no_game_behind(client, player):
    race = room(player, account())
    url = add_bot(client, race).json()["url"]
    lobby.start(race.pk, player.pk)
    run_tasks()
    assert client.get(url).json()["error"] == "already_started"
    assert not Game.objects.exclude(bot="").exists()


def test_bots_follow_a_rematch_that_anyone_asks_for_and_keep_their_score(client, player):
    rival = account()
    race = room(player, rival)
    add_bot(client, race, "hard")
    run_tasks()
    for round_number in (1, 2):
        lobby.start(race.pk, race.host_id)
        run_tasks()  # a rematch's bot may come after the start
        let_time_pass(race, lifecycle.COUNTDOWN)
        for racer in (player, rival):
            play(game_in(race, racer), [["forfeit"]])
        table = room_shown(race).table
        assert [(row.player.name, row.wins) for row in table if row.wins] == [
            ("hard", round_number)
        ]
        race = matches.open_next_round(race.pk, rival.pk)
        lobby.join(race.pk, player.pk)


def test_bots_sprint_through_a_whole_match_though_they_miss_a_round(client, player, monkeypatch):
    rival = account()
    race = room(player, rival, rounds=3, goal=1)
    for _ in range(2):
        add_bot(client, race, "hard")
    monkeypatch.setitem(jobs.ALLOWANCE, Job.Kind.BOT, (7, 2))
    for bots_in_time in (True, False, True):
        if bots_in_time:
            run_tasks()
        lobby.start(race.pk, player.pk)
        let_time_pass(race, lifecycle.COUNTDOWN)
        for racer in (player, rival):
            play(game_in(race, racer), [["deal"], ["forfeit"]])
        if not race.final:
            race = matches.open_next_round(race.pk, player.pk)
            winning.rig(race.deal)
    shown = room_shown(race)
    assert [seat.mark for seat in shown.seats if seat.ghost] == [3, 4]
    assert sorted(row.mark for row in shown.table if row.points) == [3, 4]
    assert {(game.outcome, game.result.runs) for game in Game.objects.exclude(bot="")} == {
        ("won", 1)
    }


@pytest.mark.parametrize(
    ("make_room", "level", "status", "error"),
    [
        (lambda player: room(account(), player), "easy", 403, "host_only"),
        (lambda player: room(player, rated=True), "easy", 409, "friendly_only"),
        (lambda player: room(player, account(), capacity=2), "easy", 409, "room_full"),
        (room, "<godlike>", 400, "malformed"),
    ],
)
def test_refusals_say_why(client, player, make_room, level, status, error):
    answer = add_bot(client, make_room(player), level)
    assert (answer.status_code, answer.json()) == (status, {"error": error})


def test_a_bot_goes_ahead_of_a_waiting_review(client, player):
    client.post(f"/games/{lost_game(player).public_id}/review/")
    add_bot(client, room(player), "easy")
    run_next_task()
    assert Job.objects.get(status="done").kind == "bot"


def test_two_attempts_that_overlap_seat_one_bot(client, player, monkeypatch):
    def outlast_the_lease(deal, bot):
        monkeypatch.undo()
        DBTaskResult.objects.update(status="READY")
        assert run_next_task()
        return bots.play_ahead(deal, bot)

    race = room(player)
    add_bot(client, race, "easy")
    monkeypatch.setattr(bots, "play_ahead", outlast_the_lease)
    run_tasks()
    assert (Job.objects.get().attempts, race.seats.count()) == (2, 2)
