"""What each purpose claims, counted on whole boards by other means than the advice's own."""

from itertools import pairwise

from game.engine import rules


def _links(board, *, in_suit):
    """Cards that lie on the next rank up. A completed run has twelve."""
    shown = [board.cards(board.face_up_in(index)) for index in range(10)]
    return 12 * len(board.runs) + sum(
        under.rank == card.rank + 1 and (under.suit == card.suit or not in_suit)
        for column in shown
        for under, card in pairwise(column)
    )


def _depth(board):
    """The sum, over every run and hidden card on the table, of how many runs cover it."""
    total = 0
    for index, hidden in enumerate(board.face_down):
        shown = board.cards(board.face_up_in(index))
        joined = sum(a.suit == b.suit and a.rank == b.rank + 1 for a, b in pairwise(shown))
        total += sum(range(hidden + len(shown) - joined))
    return total


# Of each, the line that gives it as its purpose leaves more.
COUNTS = {
    "run": lambda board: len(board.runs),
    "column": lambda board: sum(not column for column in board.columns),
    "turn": lambda board: -sum(board.face_down),
    "suit": lambda board: _links(board, in_suit=True),
    "order": lambda board: _links(board, in_suit=False),
    "reach": lambda board: -_depth(board),
    "fill": lambda board: rules.why_not_deal(board) is None,
    "deal": lambda board: -len(board.stock),
}
