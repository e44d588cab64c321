import random

import pytest

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.deals import deal
from game.engine.errors import Illegal, Malformed, Reason
from game.engine.visible import VisiblePosition, play_known
from tests.mind.positions import FORK, GOOD, with_hidden_cards_swapped

FORK_TEXT = "1-SSSSSS-xx8S-xx5S-xxJS-xx5S-xxJS-xx3S-xAS-xKS-x6S-x4S"


def test_a_positions_text_is_frozen_since_links_hold_it():
    assert str(VisiblePosition.of(FORK)) == FORK_TEXT
    assert VisiblePosition.parse(FORK_TEXT) == VisiblePosition.of(FORK)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_text_keeps_all_that_is_seen_and_nothing_else(suits):
    chance, board = random.Random(suits), deal("visible", suits)
    for _ in range(60):
        text = str(VisiblePosition.of(board))
        again = VisiblePosition.parse(text).board()
        assert text == str(VisiblePosition.of(with_hidden_cards_swapped(board)))
        assert text == str(VisiblePosition.of(again))
        assert (sorted(again.deck), again.deals_left) == (sorted(board.deck), board.deals_left)
        deals = [] if rules.why_not_deal(board) else [DealRow()]
        if actions := [*rules.legal_moves(board), *deals]:
            board = rules.apply(board, chance.choice(actions))


@pytest.mark.parametrize(
    "text",
    [
        "",
        FORK_TEXT + "-",
        FORK_TEXT.replace("1-", "3-"),
        FORK_TEXT.replace("8S", "8H"),
        FORK_TEXT.replace("8S", "5S"),  # a ninth
        FORK_TEXT.replace("xx8S", "xxx"),
        FORK_TEXT.replace("xx8S", "x8Sx"),
        FORK_TEXT.replace("xx8S", "x8S"),
        "1-SSSSSSS-KSQSJSTS9S8S7S6S5S4S3S2SAS---------",
        "1-SSSSSSSSS----------",
    ],
)
def test_a_text_that_no_game_could_hold_is_refused(text):
    with pytest.raises(Malformed):
        VisiblePosition.parse(text)


def test_a_line_ends_at_an_unknown_card_whatever_that_card_allows():
    known, after = FORK.face_up(), rules.apply(FORK, GOOD)
    assert play_known(FORK, [GOOD], known) == after
    for move in (next(rules.legal_moves(after)), Move(1, 1, 7)):
        with pytest.raises(Illegal) as refusal:
            play_known(FORK, [GOOD, move], known)
        assert refusal.value.reason is Reason.FACE_DOWN
