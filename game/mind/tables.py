"""The table as a player sees it, in a form that is quick to search.

A column is bytes, covered end first. A face is its rank plus 16 for each suit, so a card continues
a run exactly when its byte is one less. Every face-down card is the same byte: whatever is decided
from a `Table` cannot depend on a hidden card.

A *run* is cards of one suit that descend by one. A *stack* descends by one in any suits.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from game.engine.board import COLUMN_COUNT, Board
from game.engine.cards import KING, RUN_LENGTH, SUITS, Card

Table: TypeAlias = tuple[bytes, ...]
Step: TypeAlias = tuple[int, int, int]  # source, count, target

RANK = 0x0F  # masks the suit away
SUIT_STRIDE = 16
FACES = SUIT_STRIDE * len(SUITS)  # every face is a smaller byte
UNKNOWN = 0xFF  # a face-down card. Its rank, 15, neither takes a card nor goes on one.
_WHOLE_RUNS = tuple(bytes(range(suit + KING, suit, -1)) for suit in range(0, FACES, SUIT_STRIDE))


def face(card: Card) -> int:
    return SUIT_STRIDE * SUITS.index(card.suit) + card.rank


@lru_cache(maxsize=16)
def _faces(deck: tuple[Card, ...]) -> bytes:
    return bytes(map(face, deck))


def see(board: Board) -> Table:
    faces = _faces(board.deck)
    return tuple(
        bytes([UNKNOWN] * hidden + [faces[card] for card in column[hidden:]])
        for column, hidden in zip(board.columns, board.face_down, strict=True)
    )


def unseen_faces(board: Board) -> bytes:
    """The face-down cards and the stock, sorted so as to tell no more than counting cards would."""
    faces, unseen = _faces(board.deck), list(board.stock)
    for column, hidden in zip(board.columns, board.face_down, strict=True):
        unseen += column[:hidden]
    return bytes(sorted([faces[card] for card in unseen]))


def suit_count(board: Board) -> int:
    return len({card.suit for card in board.deck})


def unordered(table: Table) -> Table:
    """The same for tables that differ only in the order of their columns."""
    return tuple(sorted(table))


def card_count(table: Table) -> int:
    return sum(map(len, table))


def turns_a_card(column: bytes) -> bool:
    return bool(column) and column[-1] == UNKNOWN


def allows_deal(table: Table) -> bool:
    return all(table) or card_count(table) < COLUMN_COUNT


def mess(column: bytes) -> int:
    """A rough cost that steers searches towards few, long runs. numba compiles this too."""
    total = run = 0
    for index in range(len(column) - 1, -1, -1):
        if column[index] == UNKNOWN:
            return total + 50 * (index + 2)
        run += 1
        if index == 0 or column[index - 1] != column[index] + 1:
            total += 50 if index == 0 and column[0] & RANK == KING else 115
            total += 3 * run * (RUN_LENGTH - run)
            run = 0
    return total


@lru_cache(maxsize=8192)
def runs_in(column: bytes) -> tuple[int, ...]:
    """Item n is the number of runs in the column's last n cards, as far as its top stack goes."""
    runs, last = [0], None
    for card in reversed(column):
        if card == UNKNOWN or (last and card & RANK != (last & RANK) + 1):
            break
        runs.append(runs[-1] + (card - 1 != last))
        last = card
    return tuple(runs)


def run_length(column: bytes) -> int:
    return runs_in(column).count(1)


def steps(table: Table, *, all_splits: bool, stacks: bool = False) -> Iterator[Step]:
    """The legal moves, with one empty column standing for them all.

    Without `all_splits`, a run is split only to make a longer one, so a search sees much further.
    With `stacks`, one step may also take a stack of several runs through the empty columns.
    """
    tops = [(index, column[-1] & RANK) for index, column in enumerate(table) if column]
    gaps = len(table) - len(tops)
    # Each empty column but the target doubles the number of runs that can be moved.
    most_runs, most_runs_to_gap = (1 << gaps, 1 << gaps >> 1) if stacks else (1, 1)
    top_ranks = sum({1 << rank for _, rank in tops})
    for source, lowest in tops:
        column = table[source]
        runs = runs_in(column)
        stack = len(runs) - 1
        offers = []
        if top_ranks >> lowest & (2 << stack) - 2:  # most stacks fit nowhere
            for target, rank in tops:
                if 0 < rank - lowest <= stack and runs[rank - lowest] <= most_runs:
                    offers.append((rank - lowest, target))
        if gaps:
            counts, gap = range(min(stack, len(column) - 1), 0, -1), table.index(b"")
            offers += [(count, gap) for count in counts if runs[count] <= most_runs_to_gap]
        for count, target in offers:
            splits = count < stack and runs[count + 1] == runs[count]
            if all_splits or not splits or _joins_longer_run(column[:-count], table[target]):
                yield source, count, target


def _joins_longer_run(left: bytes, target: bytes) -> bool:
    return target[-1:] == left[-1:] and run_length(target) > run_length(left)


def with_cards(column: bytes, cards: bytes) -> bytes:
    """The column once the cards are laid on it, and a complete run has left."""
    column += cards
    return column[:-RUN_LENGTH] if column.endswith(_WHOLE_RUNS) else column


def after(table: Table, step: Step) -> Table:
    source, count, target = step
    columns = list(table)
    columns[target] = with_cards(table[target], table[source][-count:])
    columns[source] = table[source][:-count]
    return tuple(columns)
