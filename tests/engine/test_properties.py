from itertools import product

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.actions import DealRow, Move, Undo
from game.engine.cards import CARD_COUNT, SUIT_COUNTS, pack
from game.engine.deals import deal
from game.engine.errors import Illegal
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.engine.records import Record
from game.engine.rules import apply, legal_moves, why_not_deal, why_not_move
from game.engine.scoring import progress, progress_after
from game.engine.views import FaceUpViews, shape, view
from tools.harness import winning

EVERY_MOVE = [Move(*numbers) for numbers in product(range(10), range(15), range(10))]


@pytest.fixture(scope="module")
def on_the_way_to_a_win():
    record = msgspec.convert({"suits": 1, "seed": winning.SEED, "actions": winning.ACTIONS}, Record)
    return list(record.replay())


def options(game):
    return [*legal_moves(game.board), *([] if why_not_deal(game.board) else [DealRow()])]


def some_game(data, starts):
    """Random play, from a fresh deal or from late in a game, where runs get completed."""
    fresh = st.builds(deal, st.integers(0, 10**6).map(str), st.sampled_from(SUIT_COUNTS))
    game = data.draw(fresh.map(Playthrough.start) | st.sampled_from(starts))
    chance = data.draw(st.randoms(use_true_random=True))
    for _ in range(data.draw(st.integers(0, 60))):
        if choices := options(game) + ([] if game.why_not_undo() else [Undo()]):
            game = game.play(chance.choice(choices))
    return game


@given(st.data())
def test_cards_are_conserved(on_the_way_to_a_win, data):
    board = some_game(data, on_the_way_to_a_win).board
    piles = (*board.columns, board.stock, *board.runs)
    assert sorted(card for pile in piles for card in pile) == list(range(CARD_COUNT))
    assert sorted(board.deck) in [sorted(pack(suits)) for suits in SUIT_COUNTS]
    assert all(board.face_up_in(index) for index in range(10) if board.columns[index])


@given(st.data())
def test_undo_restores_the_board_exactly(on_the_way_to_a_win, data):
    game = some_game(data, on_the_way_to_a_win)
    for action in options(game):
        after = game.play(action)
        if not after.board.won:
            undone = after.play(Undo())
            assert (undone.board, undone.score) == (game.board, game.score - 2)


@given(st.data())
def test_progress_kept_move_by_move_is_progress_counted_afresh(on_the_way_to_a_win, data):
    board = some_game(data, on_the_way_to_a_win).board
    for move in legal_moves(board):
        after = apply(board, move)
        assert progress_after(progress(board), board, move, after) == progress(after)


@given(st.data())
def test_views_that_share_their_faces_show_only_the_cards_face_up(on_the_way_to_a_win, data):
    game, views = some_game(data, on_the_way_to_a_win), FaceUpViews()
    for action in options(game):
        for board in (game.play(action).board, game.board):  # as when it is undone
            assert views.of(board) == view(board, board.face_up())


@given(st.data())
def test_swapping_hidden_cards_changes_no_view_and_no_refusal(on_the_way_to_a_win, data):
    board = some_game(data, on_the_way_to_a_win).board
    hidden = [*board.stock]
    for column, count in zip(board.columns, board.face_down, strict=True):
        hidden += column[:count]
    swaps = dict(zip(hidden, data.draw(st.permutations(hidden)), strict=True))
    other = board._replace(deck=tuple(board.deck[swaps.get(n, n)] for n in range(CARD_COUNT)))
    assert view(other, other.face_up()) == view(board, board.face_up())
    assert shape(other) == shape(board)
    assert all(why_not_move(other, move) == why_not_move(board, move) for move in EVERY_MOVE)


@given(st.data())
def test_the_listed_moves_are_exactly_those_accepted(on_the_way_to_a_win, data):
    game = some_game(data, on_the_way_to_a_win)
    accepted = []
    for move in EVERY_MOVE:
        try:
            game.play(move)
        except Illegal:
            continue
        accepted.append(move)
    assert list(legal_moves(game.board)) == accepted


@given(st.data())
def test_a_position_written_out_reads_back_the_same(on_the_way_to_a_win, data):
    board = some_game(data, on_the_way_to_a_win).board
    again = Position.of(board).board(len({card.suit for card in board.deck}))
    assert (Position.of(again), len(again.runs)) == (Position.of(board), len(board.runs))
