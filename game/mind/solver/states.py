"""A position packed for the search, and what it costs.

Each card points at the card under it, so a move changes one link. A position's cost and its key
are sums over its links, and follow a move in a few additions.
"""

from typing import NamedTuple

import numpy as np

from game.engine.board import COLUMN_COUNT, Board
from game.engine.cards import CARD_COUNT, KING
from game.mind.compiling import Records
from game.mind.tables import face

FLOOR = CARD_COUNT  # FLOOR + n stands for the table under column n
_PLACES = CARD_COUNT + COLUMN_COUNT

STATE = np.dtype(
    [
        ("key", np.int64),  # a hash of the position
        ("turned", np.int64),  # a hash of the set of cards that have been turned
        ("cost", np.int32),
        ("node", np.int32),  # where the trail remembers how this position was reached
        ("cards", np.int16),  # on the table
        ("gaps", np.int16),
        ("under", np.uint8, CARD_COUNT),
        ("top", np.uint8, COLUMN_COUNT),
        ("top_face_down", np.uint8, COLUMN_COUNT),
    ],
    align=True,
)
# The tables of costs and hash keys, which are the same for every position of one search.
TERMS = np.dtype(
    [
        ("link_key", np.int64, (CARD_COUNT, _PLACES)),
        ("turn_key", np.int64, CARD_COUNT),
        ("link_cost", np.int16, (CARD_COUNT, _PLACES)),
        ("face_down_cost", np.int16),
        ("move_cost", np.int16),
        ("rank", np.int16, _PLACES),
        ("face", np.int16, _PLACES),  # one less than the face that it continues
    ],
    align=True,
)


class Costs(NamedTuple):
    """What a card costs for where it lies. On the next card of its own suit it costs nothing."""

    other_suit: int = 120
    on_higher: int = 95
    on_lower: int = 125
    on_table: int = 115
    king_on_table: int = 60
    face_down: int = 20
    move: int = 0


_KEYS = np.random.default_rng(0).integers(2**56, size=(CARD_COUNT, _PLACES + 1))


def terms_for(board: Board, costs: Costs) -> Records:
    terms = np.zeros(1, TERMS)
    ranks = np.array([card.rank for card in board.deck])
    faces = np.array([face(card) for card in board.deck])
    terms["rank"][0, :FLOOR] = ranks
    terms["face"][0, :FLOOR] = faces
    terms["link_key"] = _KEYS[:, :_PLACES]
    terms["turn_key"] = _KEYS[:, _PLACES]
    terms["face_down_cost"] = costs.face_down
    terms["move_cost"] = costs.move

    drop = ranks - ranks[:, None]  # [card, the card under it]
    terms["link_cost"][0, :, :FLOOR] = np.select(
        [faces - faces[:, None] == 1, drop == 1, drop > 1],
        [0, costs.other_suit, costs.on_higher],
        costs.on_lower,
    )
    is_king = ranks[:, None] == KING
    terms["link_cost"][0, :, FLOOR:] = np.where(is_king, costs.king_on_table, costs.on_table)
    return terms


def forget_column_order(terms: Records) -> None:
    """Once the stock is out, one column is as good as another."""
    terms["link_key"][0, :, FLOOR:] = terms["link_key"][0, :, FLOOR, None]


def pack(board: Board) -> Records:
    """The position from which a search starts. Costs and keys are counted from it."""
    states = np.zeros(1, STATE)
    state = states[0]
    for index, (column, hidden) in enumerate(zip(board.columns, board.face_down, strict=True)):
        pile = [FLOOR + index, *column]
        state["under"][pile[1:]] = pile[:-1]
        state["top"][index] = pile[-1]
        state["top_face_down"][index] = pile[hidden]
    state["cards"] = sum(map(len, board.columns))
    state["gaps"] = board.columns.count(())
    return states
