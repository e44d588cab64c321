"""Which moves and deals are legal, and what they do to a board."""

from collections.abc import Iterable, Iterator

from game.engine.actions import DealRow, Move
from game.engine.board import COLUMN_COUNT, Board
from game.engine.cards import ACE, RUN_LENGTH
from game.engine.errors import Illegal, Reason

COLUMNS = range(COLUMN_COUNT)


def why_not_move(board: Board, move: Move) -> Reason | None:
    if move.source not in COLUMNS or move.target not in COLUMNS:
        return Reason.NO_SUCH_COLUMN
    if move.source == move.target:
        return Reason.SAME_COLUMN
    source, target = board.columns[move.source], board.columns[move.target]
    if not 1 <= move.count <= len(source):
        return Reason.NO_SUCH_CARDS
    # Checked before any face is read, so that a refusal tells nothing of a hidden card.
    if move.count > len(source) - board.face_down[move.source]:
        return Reason.FACE_DOWN
    if move.count > 1 and move.count > board.run_length(move.source):
        return Reason.NOT_A_RUN
    if target and board.deck[target[-1]].rank != board.deck[source[-move.count]].rank + 1:
        return Reason.WRONG_RANK
    return None


def why_not_deal(board: Board) -> Reason | None:
    if not board.stock:
        return Reason.STOCK_EMPTY
    could_be_filled = sum(map(len, board.columns)) >= COLUMN_COUNT
    if could_be_filled and not all(board.columns):
        return Reason.EMPTY_COLUMN
    return None


def legal_moves(board: Board) -> Iterator[Move]:
    top_ranks = [board.deck[column[-1]].rank if column else None for column in board.columns]
    for source, lowest in enumerate(top_ranks):
        if lowest is None:
            continue
        for count in range(1, board.run_length(source) + 1):
            for target, rank in enumerate(top_ranks):
                if rank is None or rank == lowest + count:
                    yield Move(source, count, target)


def apply(board: Board, action: Move | DealRow) -> Board:
    """The board after a move or a deal. Raises `Illegal`."""
    return _move(board, action) if isinstance(action, Move) else _deal(board)


def _move(board: Board, move: Move) -> Board:
    if reason := why_not_move(board, move):
        raise Illegal(reason)
    columns = list(board.columns)
    columns[move.target] += columns[move.source][-move.count :]
    columns[move.source] = columns[move.source][: -move.count]
    moved = Board(board.deck, tuple(columns), board.face_down, board.stock, board.runs)
    return settle(moved, (move.source, move.target))


def _deal(board: Board) -> Board:
    if reason := why_not_deal(board):
        raise Illegal(reason)
    row, stock = board.stock[:COLUMN_COUNT], board.stock[COLUMN_COUNT:]
    columns = tuple((*column, card) for column, card in zip(board.columns, row, strict=True))
    return settle(board._replace(columns=columns, stock=stock))


def settle(board: Board, columns: Iterable[int] = COLUMNS) -> Board:
    """Do what happens by itself: complete runs leave, and uncovered cards turn up."""
    for column in columns:
        while _ends_with_complete_run(board, column):
            board = _remove_run(board, column)
        if 0 < len(board.columns[column]) == board.face_down[column]:
            face_down = list(board.face_down)
            face_down[column] -= 1
            board = board._replace(face_down=tuple(face_down))
    return board


def _ends_with_complete_run(board: Board, column: int) -> bool:
    cards = board.columns[column]
    return (
        len(cards) >= RUN_LENGTH
        and board.deck[cards[-1]].rank == ACE
        and board.run_length(column) == RUN_LENGTH
    )


def _remove_run(board: Board, column: int) -> Board:
    columns = list(board.columns)
    columns[column], run = columns[column][:-RUN_LENGTH], columns[column][-RUN_LENGTH:]
    return board._replace(columns=tuple(columns), runs=(*board.runs, run))
