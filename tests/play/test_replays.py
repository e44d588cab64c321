import random
from itertools import pairwise

import pytest

from game.dailies import attempts
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.engine.records import read_record
from game.play import starting
from game.play.models import Game
from tests.play.logs import retime, states_of
from tools.harness import winning
from tools.harness.players import account, game_in, play, running_race, solo_game

pytestmark = pytest.mark.django_db


def finished(actions):
    game = solo_game(account())
    play(game, actions)
    return game


def test_a_replay_holds_the_card_actions_and_only_the_faces_that_were_seen(client):
    game = finished([["hint"], ["deal"], ["pause"], ["resume"], ["undo"], ["redo"], ["stop"]])
    recording = client.get(f"/games/{game.public_id}/replay.json").json()
    assert [action for _, action in recording["actions"]] == [["deal"], ["undo"], ["deal"]]
    assert sum(face is not None for face in recording["opening"]["faces"]) == 20


def test_a_pause_takes_no_time_in_a_replay(client):
    game = finished([["pause"], ["resume"], ["deal"], ["stop"]])
    retime(game, {1: 1000, 2: 61_000, 3: 62_000, 4: 63_000}.get)
    assert client.get(f"/games/{game.public_id}/replay.json").json()["actions"][0][0] == 2000


@pytest.mark.parametrize("seed", range(5))
def test_a_record_has_the_times_of_the_games_own_clock_and_plays_no_card(client, monkeypatch, seed):
    chance = random.Random(seed)
    asides = [[], [["hint"]], [["pause"], ["resume"]], [["pause"], ["reveal"], ["resume"]]]
    game = finished([a for move in winning.ACTIONS[:30] for a in (*chance.choice(asides), move)])
    play(game, [["stop"]])
    retime(game, lambda seq: 1000 * seq + chance.randrange(3000))  # some of them out of order
    times = [
        after.clock_ms(after.last_ms)
        for before, after in pairwise(states_of(game))
        if after.cards.moves > before.cards.moves
    ]
    monkeypatch.delattr(Playthrough, "play")
    record = client.get(f"/games/{game.public_id}/record.json").json()
    assert (record["actions"], record["times_ms"]) == (winning.ACTIONS[:30], times)


def test_the_downloaded_record_replays_to_the_same_win(client):
    answer = client.get(f"/games/{finished(winning.ACTIONS).public_id}/record.json")
    *_, end = read_record(answer.content).replay()
    assert (end.board.won, end.moves) == (True, len(winning.ACTIONS))
    assert answer["Content-Disposition"].startswith("attachment")


def test_playing_on_starts_practice_from_that_move_and_restarts_there(client):
    game, player = finished(winning.ACTIONS), account()
    client.force_login(player)
    client.post(f"/games/{game.public_id}/play-on/", {"step": 60})
    first = starting.unfinished_solos(player).first()
    assert "not in your statistics" in client.get("/play/").text
    client.post(f"/games/{first.public_id}/restart/")
    again = starting.unfinished_solos(player).first()
    wanted = Position.of(states_of(game)[60].cards.board)
    assert Position.of(first.opening()) == Position.of(again.opening()) == wanted
    assert (again != first, again.ranked) == (True, False)

    play(again, winning.ACTIONS[60:])
    *_, end = read_record(client.get(f"/games/{again.public_id}/record.json").content).replay()
    assert end.board.won


def test_playing_on_from_the_opening_is_a_whole_game(client):
    client.post(f"/games/{finished([['stop']]).public_id}/play-on/", {"step": 0})
    assert Game.objects.get(ended_at=None).position is None


@pytest.mark.parametrize("step", ["", "x", -1, len(winning.ACTIONS), 10**30])
def test_there_is_no_playing_on_from_a_win_or_from_nowhere(client, step):
    answer = client.post(f"/games/{finished(winning.ACTIONS).public_id}/play-on/", {"step": step})
    assert (answer.status_code, Game.objects.count()) == (400, 1)


def statuses(client, game):
    at = f"/games/{game.public_id}/"
    pages = [client.get(at + page) for page in ("replay/", "replay.json", "record.json")]
    return [page.status_code for page in (*pages, client.post(f"{at}play-on/", {"step": 0}))]


def test_a_game_in_progress_gives_nothing_even_to_its_player(client):
    game = solo_game(account())
    client.force_login(game.player)
    assert statuses(client, game) == [403] * 4


def test_a_racer_who_gave_up_gets_nothing_until_the_race_has_ended(client):
    quitter, rival = account(), account()
    race = running_race(quitter, rival)
    game = game_in(race, quitter)
    play(game, [["forfeit"]])
    client.force_login(quitter)
    assert statuses(client, game) == [403] * 4
    assert winning.SEED not in client.get(f"/games/{game.public_id}/result/").text
    play(game_in(race, rival), [["stop"]])
    assert statuses(client, game) == [200, 200, 200, 302]


def test_today_s_daily_is_replayed_only_by_those_who_played_it_and_keeps_its_seed(client):
    game = attempts.attempt_today(account(), 1)
    play(game, [["deal"], ["stop"]])
    assert statuses(client, game) == [403] * 4
    client.force_login(game.player)
    assert statuses(client, game) == [200, 200, 403, 403]
    for page in ("", "result/", "replay/"):
        assert game.deal.seed not in client.get(f"/games/{game.public_id}/{page}").text


def test_only_a_sprints_recording_has_a_goal(client):
    ann, bob = account(), account()
    sprint = running_race(ann, bob, goal=2)
    for player in (ann, bob):
        play(game_in(sprint, player), [["stop"]])
    games = game_in(sprint, ann), finished(winning.ACTIONS)
    recordings = [client.get(f"/games/{game.public_id}/replay.json").json() for game in games]
    assert [recording.get("goal") for recording in recordings] == [2, None]
