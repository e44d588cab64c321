from itertools import accumulate, pairwise

import pytest

from game.engine.actions import DealRow, Move, Undo
from game.screening.pace import find_sprint, least_gestures
from game.screening.reveals import reveals_of
from tests.screening.games import OPENING, WIN, solved
from tests.support.boards import board

pytestmark = pytest.mark.usefixtures("pace_checked")


def every(gap_ms, actions):
    return [(gap_ms, action) for action in actions]


def sprint_in(timed, opening=OPENING):
    """Of `(milliseconds since the last action, action)` pairs."""
    gaps, actions = zip(*timed, strict=True)
    return find_sprint(reveals_of(opening, actions)[0], list(accumulate(gaps)))


@pytest.mark.parametrize("gap_ms", [0, 50, 200])
@pytest.mark.parametrize("idle_ms", [1, 60_000])
@pytest.mark.parametrize("suits", [1, 4])
def test_a_script_is_found_even_if_it_idles_first(suits, idle_ms, gap_ms):
    opening, win = solved("pace", suits)
    assert sprint_in([(idle_ms, win[0]), *every(gap_ms, win[1:])], opening)


def test_a_sprint_names_its_moves_and_their_time():
    last_card = reveals_of(OPENING, WIN)[0][-1].number
    sprint = sprint_in(every(50, WIN))
    assert (sprint.first_action, sprint.moves, sprint.new_cards) == (1, last_card, 94)
    assert sprint.time_ms == 50 * last_card < sprint.human_ms


def test_waiting_before_the_last_move_hides_nothing():
    assert sprint_in([*every(10, WIN[:-1]), (60_000, WIN[-1])])


def test_three_moves_a_second_is_human():
    assert not sprint_in(every(333, WIN))


@pytest.mark.parametrize("drain_ms", [0, 45])
def test_moves_that_arrive_together_after_a_stall_are_no_sprint(drain_ms):
    for start in range(0, len(WIN) - 60, 5):
        held_up = [(60 * 400, WIN[start]), *every(drain_ms, WIN[start + 1 : start + 60])]
        assert not sprint_in([*every(400, WIN[:start]), *held_up, *every(400, WIN[start + 60 :])])


def test_a_backlog_that_is_itself_held_up_for_a_moment_is_no_sprint():
    """A resent packet comes a round trip before the rest, and a busy server may pause too."""
    for start in range(len(WIN) - 30):
        held_up = [(30 * 350, WIN[start]), (300, WIN[start + 1])]
        held_up += every(1, WIN[start + 2 : start + 30])
        assert not sprint_in([*every(350, WIN[:start]), *held_up, *every(350, WIN[start + 30 :])])


def test_a_script_that_idles_first_is_found_even_if_the_server_pauses_halfway():
    reveals, _ = reveals_of(OPENING, WIN)
    middle = next(
        reveal.number + 1
        for reveal, following in pairwise(reveals[len(reveals) // 2 :])
        if following.number > reveal.number + 1
    )
    timed = [(60_000, WIN[0]), *every(1, WIN[1:])]
    timed[middle] = (300, WIN[middle])
    assert sprint_in(timed)


def test_what_follows_the_last_new_card_may_be_instant():
    last_card = reveals_of(OPENING, WIN)[0][-1].number
    assert not sprint_in([*every(300, WIN[:last_card]), *every(0, WIN[last_card:])])


def test_holding_the_undo_and_redo_keys_is_no_sprint():
    rewinding = [*every(30, [Undo()] * 30), *every(30, WIN[:30])]
    assert not sprint_in([*every(350, WIN[:30]), *rewinding * 5, *every(350, WIN[30:])])


def test_dealing_every_row_at_once_is_no_sprint():
    assert not sprint_in(every(20, [DealRow()] * 5))


def test_a_game_with_no_times_has_no_pace():
    reveals, _ = reveals_of(OPENING, WIN)
    assert not find_sprint(reveals, [])
    assert not find_sprint(reveals, [0] * len(WIN))


def test_a_transfer_is_one_gesture():
    opening = board("2S | 3S 9H 8S 7H", "TS", "4S", "", "")
    transfer = [Move(0, 1, 3), Move(0, 1, 4), Move(0, 1, 1), Move(4, 1, 1), Move(3, 1, 1)]
    reveals, _ = reveals_of(opening, [*transfer, Move(0, 1, 2)])
    assert list(least_gestures(reveals)) == [2]


def test_a_transfer_that_stops_at_a_new_card_is_one_gesture_and_its_rest_no_more():
    opening = board("2S 3S | 9H 8S 7H 6S", "TS", "4S", "7D", "8D", "9D")
    there = [Move(0, 1, 3), Move(0, 1, 4), Move(0, 1, 5), Move(0, 1, 1)]
    rest = [Move(5, 1, 1), Move(4, 1, 1), Move(3, 1, 1)]
    reveals, _ = reveals_of(opening, [*there, *rest, Move(0, 1, 2)])
    assert list(least_gestures(reveals)) == [1, 1]
