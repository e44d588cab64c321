"""PySolFC's numbered deals, so that published games can be played here."""

import random
from collections.abc import Iterator

from game.engine.board import COLUMN_COUNT, OPENING_FACE_DOWN, Board
from game.engine.cards import CARD_COUNT, Card, SuitCount, ace_to_king

_SUIT_ORDER = {1: "SSSS", 2: "SSHH", 4: "CSHD"}
_FIRST_MERSENNE_DEAL = 32000
_LONG_COLUMNS = (0, 3, 6, 9)
# PySol spreads its four long columns out; ours are on the left.
_OUR_ORDER = (*_LONG_COLUMNS, 1, 2, 4, 5, 7, 8)


def pysol_deal(number: int, suits: SuitCount) -> Board:
    deck = [card for suit in _SUIT_ORDER[suits] * 2 for card in ace_to_king(suit)]
    for i, j in _swaps(number):
        deck[i], deck[j] = deck[j], deck[i]

    full_row = range(COLUMN_COUNT)
    columns: list[list[Card]] = [[] for _ in full_row]
    for row in (*[full_row] * 4, _LONG_COLUMNS, full_row):
        for column in row:
            columns[column].append(deck.pop())
    stock: list[Card] = []
    while deck:
        dealt = [deck.pop() for _ in full_row]
        stock += [dealt[column] for column in _OUR_ORDER]
    return Board.lay_out([columns[column] for column in _OUR_ORDER], OPENING_FACE_DOWN, stock)


def _swaps(number: int) -> Iterator[tuple[int, int]]:
    mersenne = random.Random(number)
    state = number
    for i in range(CARD_COUNT - 1, 0, -1):
        if number < _FIRST_MERSENNE_DEAL:
            state = (214013 * state + 2531011) % 2**31
            yield i, (state >> 16) % (i + 1)
        else:
            yield i, int(mersenne.random() * (i + 1))
