import pytest

from game.engine.actions import DealRow, Move, Undo
from game.engine.errors import Illegal, Reason
from game.engine.playthrough import Playthrough
from game.engine.scoring import Progress, progress
from tests.support.boards import KING_TO_TWO, board


def played(start, *actions, fair_undo=False):
    game = Playthrough.start(start, fair_undo=fair_undo)
    for action in actions:
        game = game.play(action)
    return game


def test_undo_takes_back_a_flip_a_run_and_its_hundred_points():
    start, move = board(f"5D | {KING_TO_TWO}", "9C | AS"), Move(1, 1, 0)
    after = played(start, move)
    undone = after.play(Undo())
    redone = undone.play(undone.undone.action)
    assert (undone.board, redone.board) == (start, after.board)
    assert (after.score, undone.score, redone.score) == (599, 498, 597)


def test_undoing_what_showed_a_card_is_peeking_for_good():
    start = board("2H | QS", "QD")
    assert not played(start, Move(1, 1, 2), Undo()).peeked
    assert played(start, Move(0, 1, 2), Undo(), Move(0, 1, 2)).peeked


@pytest.mark.parametrize("revealing", [Move(0, 1, 2), DealRow()])
def test_fair_undo_stops_at_the_last_new_card(revealing):
    start = board("2H | QS", "QD", stock="JS JD QH KH KH KH KH KH KH KH")
    game = played(start, revealing, Move(1, 1, 3 if revealing != DealRow() else 2), fair_undo=True)
    assert game.play(Undo()).why_not_undo() is Reason.UNDO_BARRED


def test_another_action_forgets_what_could_be_redone():
    game = played(board("QS", "QD"), Move(0, 1, 2), Move(1, 1, 3), Undo(), Undo())
    assert game.play(Move(0, 1, 2)).undone.action == Move(1, 1, 3)
    assert game.play(Move(0, 1, 4)).undone is None


@pytest.mark.parametrize(
    ("actions", "reason"), [((), Reason.NOTHING_TO_UNDO), ((Move(1, 1, 0),), Reason.GAME_OVER)]
)
def test_undo_is_refused_at_the_start_and_after_a_win(actions, reason):
    with pytest.raises(Illegal) as illegal:
        played(board(KING_TO_TWO, "AS", runs=7, filler=""), *actions, Undo())
    assert illegal.value.reason is reason


def test_progress_counts_only_links_that_are_face_up_and_of_one_suit():
    assert progress(board("9S 8S | 7S 6S 5H 4H 3H", runs=2)) == Progress(2, 42, 3)
