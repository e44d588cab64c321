import pytest

from game.engine.actions import DealRow
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind.hints import explained_hints
from game.mind.tables import see
from tests.support.boards import board
from tests.support.purposes import COUNTS


def assert_true(hint, game):
    """Takes the hint, and then the first hint for as many moves as it said. Gives the games."""
    games = [game.play(hint.action)]
    while len(games) < hint.moves:
        games.append(games[-1].play(explained_hints(games[-1])[0].action))
    before, end = game.board, games[-1]
    if hint.purpose == "ready":
        assert explained_hints(end)[0].action == DealRow()
    elif hint.purpose == "on":
        assert not before.stock
    else:
        count = COUNTS[hint.purpose]
        assert count(end.board) > count(before), (hint, game.moves)
        if hint.moves > 1 and hint.purpose in {"run", "column", "turn", "fill"}:
            assert count(games[-2].board) <= count(before), "it took fewer moves than it said"
    return games


@pytest.mark.parametrize(("seed", "suits"), [("reasons", 1), ("h3", 2), ("pysol:3", 4)])
def test_following_hints_makes_each_reason_come_true_and_repeats_no_position(seed, suits):
    game, said, met = Playthrough.start(deal(seed, suits)), set(), set()
    while advice := explained_hints(game):
        position = see(game.board), game.board.deals_left
        assert position not in met
        met.add(position)
        said.add((advice[0].purpose, advice[0].moves > 1))
        game = assert_true(advice[0], game)[0]
    assert not game.board.stock
    assert said >= {("turn", False), ("turn", True), ("suit", False), ("deal", False)}


def test_the_lesser_hints_come_true_as_well():
    game, lesser = Playthrough.start(deal("h3", 2)), 0
    while advice := explained_hints(game):
        hint = next((hint for hint in advice[1:] if hint.moves > 1), advice[0])
        lesser += hint != advice[0] and hint.moves > 1
        game = assert_true(hint, game)[-1]
    assert lesser > 5


def test_with_no_stock_a_move_to_an_empty_column_is_not_said_to_allow_a_deal():
    position = board("2D | 9H 3S", "", "", filler="AH")
    hint, *_ = explained_hints(Playthrough.start(position))
    assert (hint.purpose, hint.moves) == ("turn", 2)
