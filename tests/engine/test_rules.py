import pytest

from game.engine.actions import DealRow, Move
from game.engine.errors import Illegal, Reason
from game.engine.rules import apply, legal_moves, why_not_deal
from tests.support.boards import KING_TO_TWO, board, column

ROW = "AS 2H 3H 4H 5H 6H 7H 8H 9H TH"


def refusal(before, action):
    with pytest.raises(Illegal) as illegal:
        apply(before, action)
    return illegal.value.reason


def test_a_run_goes_on_a_card_one_rank_higher_of_any_suit():
    after = apply(board("9H 8S 7S", "9D"), Move(0, 2, 1))
    assert (column(after, 0), column(after, 1)) == ("9H", "9D 8S 7S")


@pytest.mark.parametrize(
    ("columns", "move", "reason"),
    [
        (("9H 8S 7S", "TS"), Move(0, 3, 1), Reason.NOT_A_RUN),
        (("8C 7S", "9S"), Move(0, 2, 1), Reason.NOT_A_RUN),
        (("8S 6S", "9S"), Move(0, 2, 1), Reason.NOT_A_RUN),
        (("8S | 7S", "9S"), Move(0, 2, 1), Reason.FACE_DOWN),
        (("2H | 7S", "9S"), Move(0, 2, 1), Reason.FACE_DOWN),
        (("7S", "9S"), Move(0, 1, 1), Reason.WRONG_RANK),
        (("KS", "AS"), Move(0, 1, 1), Reason.WRONG_RANK),
        (("7S", "8S"), Move(0, 2, 1), Reason.NO_SUCH_CARDS),
        (("7S", "8S"), Move(0, 0, 1), Reason.NO_SUCH_CARDS),
        (("", "8S"), Move(0, 1, 1), Reason.NO_SUCH_CARDS),
        (("7S",), Move(0, 1, 0), Reason.SAME_COLUMN),
        (("QS",), Move(0, 1, -1), Reason.NO_SUCH_COLUMN),
        (("QS",), Move(10, 1, 0), Reason.NO_SUCH_COLUMN),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(columns, move, reason):
    assert refusal(board(*columns), move) is reason


@pytest.mark.parametrize("cards", ["KS", "KS QS JS", "5D 4D"])
def test_anything_goes_into_an_empty_column_with_the_stock_empty(cards):
    after = apply(board(f"2H {cards}", ""), Move(0, len(cards.split()), 1))
    assert column(after, 1) == cards


def test_an_uncovered_card_turns_up():
    assert column(apply(board("4H 2S | QS"), Move(0, 1, 1)), 0) == "4H | 2S"


def test_a_complete_run_leaves_and_the_card_under_it_turns_up():
    after = apply(board(f"5D 6D | {KING_TO_TWO}", "AS"), Move(1, 1, 0))
    assert (column(after, 0), len(after.runs)) == ("5D | 6D", 1)


def test_a_king_to_ace_of_mixed_suits_stays():
    assert apply(board(KING_TO_TWO, "AH"), Move(1, 1, 0)).runs == ()


def test_a_run_whose_king_is_face_down_stays():
    assert apply(board(KING_TO_TWO.replace("KS", "KS |"), "AS"), Move(1, 1, 0)).runs == ()


def test_a_deal_puts_one_card_on_each_column_from_the_left():
    after = apply(board(stock=f"{ROW} {ROW}"), DealRow())
    assert [column(after, index) for index in range(10)] == [f"KH {card}" for card in ROW.split()]
    assert after.deals_left == 1


def test_a_deal_is_refused_with_an_empty_column_or_no_stock():
    assert refusal(board("", "2S 3S", stock=ROW), DealRow()) is Reason.EMPTY_COLUMN
    assert refusal(board(), DealRow()) is Reason.STOCK_EMPTY


def test_a_deal_is_allowed_with_nine_cards_on_the_table():
    assert why_not_deal(board("", stock=ROW)) is None


def test_a_deal_is_allowed_while_moves_remain():
    before = board("QS", stock=ROW)
    assert list(legal_moves(before))
    assert why_not_deal(before) is None


def test_a_deal_that_completes_a_run_still_lands_ten_cards():
    after = apply(board(f"7D | {KING_TO_TWO}", stock=ROW), DealRow())
    assert (column(after, 0), column(after, 9), len(after.runs)) == ("7D", "KH TH", 1)


def test_the_eighth_run_wins():
    assert apply(board(KING_TO_TWO, "AS", runs=7, filler=""), Move(1, 1, 0)).won
