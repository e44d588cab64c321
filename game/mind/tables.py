"""The table as a player sees it, in a form that is quick to search.

A column is bytes, covered end first. A face is its rank plus 16 for each suit, so a card continues
a run exactly when its byte is one less. Every face-down card is the same byte: whatever is decided
from a `Table` cannot depend on a hidden card.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from game.engine.board import COLUMN_COUNT, Board
from game.engine.cards import KING, RUN_LENGTH, SUITS, Card

Table: TypeAlias = tuple[bytes, ...]
Step: TypeAlias = tuple[int, int, int]  # source, count, target

RANK = 0x0F  # masks the suit away
UNKNOWN = 0xFF  # its rank, 15, neither takes a card nor goes on one
_WHOLE_RUNS = tuple(bytes(range(16 * suit + KING, 16 * suit, -1)) for suit in range(len(SUITS)))


def face(card: Card) -> int:
    return 16 * SUITS.index(card.suit) + card.rank


def see(board: Board) -> Table:
    return tuple(
        bytes([UNKNOWN] * hidden + [face(card) for card in board.cards(board.face_up_in(index))])
        for index, hidden in enumerate(board.face_down)
    )


def unseen_faces(board: Board) -> bytes:
    """What counting tells of the face-down cards and the stock: sorted, so as to say no more."""
    shown = board.face_up()
    return bytes(sorted(face(card) for place, card in enumerate(board.deck) if place not in shown))


def suit_count(board: Board) -> int:
    return len({card.suit for card in board.deck})


def likeness(table: Table) -> Table:
    """The same for tables that differ only in the order of their columns."""
    return tuple(sorted(table))


def card_count(table: Table) -> int:
    return sum(map(len, table))


def turns_a_card(column: bytes) -> bool:
    return bool(column) and column[-1] == UNKNOWN


def allows_deal(table: Table) -> bool:
    return all(table) or card_count(table) < COLUMN_COUNT


@lru_cache(maxsize=8192)
def run_length(column: bytes) -> int:
    length = 1
    while length < len(column) and column[-length - 1] == column[-length] + 1:
        length += 1
    return length


def steps(table: Table, *, thorough: bool) -> Iterator[Step]:
    """The legal moves, but for those that only choose between empty columns.

    Unless `thorough`, a run is split only to make a longer one. A search then sees much further.
    """
    tops = [(index, column[-1] & RANK) for index, column in enumerate(table) if column]
    gap = table.index(b"") if len(tops) < COLUMN_COUNT else None
    for source, lowest in tops:
        column = table[source]
        run = run_length(column)
        for target, rank in tops:
            if 0 < (count := rank - lowest) <= run and (
                thorough or count == run or run_length(table[target] + column[-count:]) > run
            ):
                yield source, count, target
        if gap is not None:
            for count in range(run, 0 if thorough else run - 1, -1):
                if count < len(column):
                    yield source, count, gap


def grown(column: bytes, cards: bytes) -> bytes:
    column += cards
    return column[:-RUN_LENGTH] if column.endswith(_WHOLE_RUNS) else column


def after(table: Table, step: Step) -> Table:
    source, count, target = step
    columns = list(table)
    columns[target] = grown(table[target], table[source][-count:])
    columns[source] = table[source][:-count]
    return tuple(columns)
