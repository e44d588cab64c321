import pytest

from game.engine.scoring import Progress
from game.play.models import Result
from game.play.state import LogState
from game.protocol.play import Status
from game.protocol.races import Feat, Highlight, Milestone
from game.races import highlights, lifecycle, lobby, matches
from tests.races.staging import FORFEIT, STOP, room_shown
from tools.harness.players import game_in, let_time_pass, play, running_race
from tools.harness.winning import ACTIONS

FIRST_RUN = ACTIONS[:45]


def racer(*steps):
    """Each step is (seconds, runs, cards turned), in a race to two runs."""
    milestones = tuple(Milestone(seconds * 1000, runs, turned) for seconds, runs, turned in steps)
    at_ms, runs, turned = milestones[-1]
    status = Status.WON if runs == 2 else Status.STOPPED
    return LogState(None, Progress(runs, turned, 0), at_ms, milestones, status=status)


def told(feat, *leader_first):
    """The racers' marks are their places."""
    field = [highlights.Contender(place, place, one) for place, one in enumerate(leader_first, 1)]
    found = {one.feat: (one.marks, one.figure) for one in highlights.of_race(field, 1)}
    return found.get(feat)


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ([racer((50, 1, 9), (60, 2, 9)), racer((5, 0, 9), (40, 1, 9))], ([2], 40_000)),
        ([racer((40, 1, 9)), racer((40, 1, 8))], None),
        ([racer((40, 0, 9)), racer((40, 0, 8))], None),
        ([racer((40, 1, 9))], None),
    ],
    ids=["not the winner's", "shared", "no run", "no rival"],
)
def test_the_first_run(field, expected):
    assert told(Feat.FIRST_RUN, *field) == expected


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ([racer((60, 2, 9)), racer((30, 0, 5), (200, 1, 5)), racer((10, 0, 2))], ([1], 2)),
        ([racer((60, 2, 9)), racer((31, 0, 5), (200, 1, 5))], None),
        ([racer((5, 0, 3), (60, 2, 9)), racer((1, 0, 3))], None),
        ([racer((5, 0, 9), (60, 2, 9)), racer((50, 1, 3)), racer((5, 0, 3))], ([2], 1)),
        ([racer((60, 0, 9)), racer((40, 0, 5), (80, 0, 6))], ([1], 1)),
        ([racer((60, 2, 9)), racer((5, 0, 1), (50, 1, 1)), racer((5, 0, 2))], ([1], 2)),
    ],
    ids=["last to first", "led too late", "level", "not the winner's", "no finish", "the best"],
)
def test_the_best_comeback(field, expected):
    assert told(Feat.COMEBACK, *field) == expected


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ([racer((60, 2, 9)), racer((69, 2, 9)), racer((71, 2, 9))], ([2, 3], 2000)),
        ([racer((60, 2, 9)), racer((60, 2, 9))], ([1, 2], 0)),
        ([racer((60, 2, 9)), racer((71, 2, 9))], None),
        ([racer((60, 2, 9)), racer((61, 1, 9))], None),
    ],
    ids=["for second", "dead heat", "not close", "one finisher"],
)
def test_the_closest_finish(field, expected):
    assert told(Feat.CLOSE_FINISH, *field) == expected


def test_a_match_keeps_the_best_of_each_kind_and_the_earliest_of_equals():
    figures = {Feat.CLOSE_FINISH: [9, 4, 4], Feat.COMEBACK: [1, 2, 3], Feat.FIRST_RUN: [5, 7, 6]}
    rounds = [
        Highlight(feat, number, [1], figure)
        for feat, by_round in figures.items()
        for number, figure in enumerate(by_round, 1)
    ]
    assert [(one.feat, one.round) for one in highlights.of_match(rounds)] == [
        (Feat.FIRST_RUN, 1),
        (Feat.COMEBACK, 3),
        (Feat.CLOSE_FINISH, 2),
    ]


def first_runs(race):
    shown = room_shown(race).highlights
    return [(one.round, one.marks) for one in shown if one.feat is Feat.FIRST_RUN]


def test_a_round_tells_its_own_highlights_until_the_match_is_over(ann, bob):
    first = running_race(ann, bob, rounds=3, goal=1)
    play(game_in(first, bob), FIRST_RUN)
    assert first_runs(first) == []
    play(game_in(first, ann), [ACTIONS[0], STOP])
    assert first_runs(first) == [(1, [2])]

    second = matches.open_next_round(first.pk, ann.pk)
    lobby.start(second.pk, ann.pk)
    let_time_pass(second, lifecycle.COUNTDOWN)
    for player in (ann, bob):
        play(game_in(second, player), [STOP])
    assert first_runs(second) == []
    matches.close(second.pk, ann.pk)
    assert first_runs(second) == [(1, [2])]


def test_passing_a_racer_who_forfeits_is_no_comeback():
    quitter = racer((5, 0, 9))._replace(status=Status.FORFEITED)
    assert told(Feat.COMEBACK, racer((60, 2, 9)), quitter) is None


def test_a_first_run_outlives_a_forfeit_but_not_a_voiding(ann, bob, cy):
    race = running_race(ann, bob, cy)
    play(game_in(race, ann), [*FIRST_RUN, FORFEIT])
    for player in (bob, cy):
        play(game_in(race, player), [ACTIONS[0], STOP])
    assert first_runs(race) == [(1, [1])]
    Result.objects.filter(game__player=ann).update(voided=True)
    lifecycle.place_again(game_in(race, ann))
    assert first_runs(race) == []
