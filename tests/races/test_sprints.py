from datetime import timedelta

import pytest

from game.leaderboards import upkeep
from game.leaderboards.models import Standing
from game.play import log
from game.protocol.play import Status
from game.races import lifecycle
from game.races.formats.ghost import GhostRace
from game.races.ghosts import pick_ghost
from game.races.terms import Terms
from tests.races.staging import STOP, fresh, refused
from tools.harness.players import game_in, play, running_race
from tools.harness.winning import ACTIONS, to_runs


def test_reaching_the_goal_ends_the_game_as_a_win_on_no_table(client, ann, bob):
    race = running_race(ann, bob, goal=2)
    assert play(game_in(race, ann), to_runs(2)[:-1]).status is Status.PLAYING
    assert play(game_in(race, ann), to_runs(2)[-1:]).status is Status.WON
    with refused("game_over"):
        play(game_in(race, ann), [["undo"]])
    assert fresh(race).deadline < race.deadline
    play(game_in(race, bob), [*to_runs(1), STOP])
    game = game_in(race, ann)
    assert (game.outcome, game.seat.place, game.seat.won) == ("won", 1, True)
    assert (game.result.won, game.result.ranked, game.result.runs) == (False, False, 2)
    upkeep.catch_up()
    assert not Standing.objects.exists()
    assert client.get(f"/api/v1/races/{race}/").json()["goal"] == 2
    assert "2 runs of 2" in client.get(f"{game.get_absolute_url()}replay/").text


def test_winners_are_placed_by_time_though_the_later_one_turned_more_cards(ann, bob):
    race = running_race(ann, bob, goal=1)
    first = play(game_in(race, ann), to_runs(1))
    later = first._replace(best=first.best._replace(turned=44), best_ms=first.best_ms + 1)
    assert lifecycle.placing.places({1: later, 2: first}) == {2: 1, 1: 2}


def test_a_sprint_is_never_rated(ann):
    with refused("friendly_only"):
        lifecycle.arrange(ann, Terms(suits=1, goal=7, rated=True))


@pytest.mark.parametrize(
    ("suits", "goal", "minutes"), [(1, 1, 3), (4, 1, 5), (1, 4, 6), (2, 8, 15)]
)
def test_the_usual_time_limit_follows_the_goal(suits, goal, minutes):
    assert Terms(suits=suits, goal=goal).usual_time_limit == timedelta(minutes=minutes)


def test_a_sprinters_ghost_is_raced_to_the_same_goal_and_offered_to_no_stranger(ann, bob, cy):
    race = running_race(ann, bob, goal=1)
    play(game_in(race, ann), to_runs(1))
    play(game_in(race, bob), [ACTIONS[0], STOP])
    assert pick_ghost(cy, 1) is None
    assert log.state_of(game_in(GhostRace.against(cy, game_in(race, ann)), cy)).goal == 1
