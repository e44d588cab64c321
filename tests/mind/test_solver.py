import math

import pytest

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.deals import deal
from game.mind.solver import moves, search, states
from game.mind.solver.beam import BeamSearch
from tests.mind.positions import BLUNDER, FORK, wins
from tests.support.boards import board

NO_LIMIT = math.inf


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_deals_are_won(suits):
    for number in range(1, 9):
        start = deal(f"pysol:{number}", suits)
        assert wins(start, search.solve(start, NO_LIMIT))


def test_the_same_position_gives_the_same_win():
    start = deal("pysol:1", 4)
    assert search.solve(start, NO_LIMIT) == search.solve(start, NO_LIMIT)


def test_it_carries_on_from_any_point_of_a_game():
    position = deal("pysol:2", 2)
    for step, action in enumerate(search.solve(position, NO_LIMIT)):
        position = rules.apply(position, action)
        if step % 15 == 0:
            assert wins(position, search.solve(position, NO_LIMIT))
    assert search.solve(position, NO_LIMIT) == []


def test_it_deals_onto_fewer_than_ten_cards():
    start = board("KS", "QS", "JS", *[""] * 7, stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS", runs=7)
    assert wins(start, search.solve(start, NO_LIMIT))


def test_it_fills_nine_gaps_to_deal():
    start = board(
        "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S KS QS JS TS",
        *[""] * 9,
        stock="9S 8S 7S 6S 5S 4S 3S 2S AS AS",
        runs=6,
    )
    assert wins(start, search.solve(start, NO_LIMIT))


def test_a_lost_position_or_no_time_gives_no_win():
    assert search.solve(rules.apply(FORK, BLUNDER), NO_LIMIT) is None
    assert search.solve(deal("pysol:1", 4), -1) is None


def test_a_win_that_the_engine_does_not_accept_is_never_given(monkeypatch):
    monkeypatch.setattr(BeamSearch, "run", lambda _: [DealRow()])
    with pytest.raises(AssertionError, match="engine"):
        search.solve(deal("pysol:1", 1), NO_LIMIT)


def test_shortening_gives_a_shorter_win_or_the_same():
    start = deal("pysol:1", 4)
    win = search.solve(start, NO_LIMIT)
    shorter = search.shorten(start, win, NO_LIMIT)
    assert wins(start, shorter)
    assert len(shorter) < len(win)
    assert search.shorten(start, win, -1) == win


def test_the_packed_rules_list_the_moves_that_the_engine_does():
    position = deal("pysol:5", 2)
    for action in search.solve(position, NO_LIMIT):
        terms = states.terms_for(position, states.Costs())
        children = moves.list_children(states.pack(position), terms, True)
        listed = [Move(*move) for move in children[["source", "count", "target"]].tolist()]
        assert sorted(listed, key=repr) == sorted(rules.legal_moves(position), key=repr)
        position = rules.apply(position, action)
