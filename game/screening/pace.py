"""Finding a stretch of a game that was played faster than a person can.

Time is measured from one new card to another, against the least work that a hand needed between
them. So the one-click finish, which comes after the last new card, is never measured.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import msgspec

from game.engine.actions import DealRow, Move
from game.engine.board import Board, CardId
from game.screening.reveals import Reveal

GESTURE_MS = 220  # the least that a person needs, on average, to move a stack or to deal
GLANCE_MS = 80  # and to take in a new card or row
FEWEST_GESTURES = 40
FEWEST_REVEALS = 20
_TOGETHER_MS = 100  # actions this close, on average, may have been held up on their way
# A player cannot move a card whose face has not arrived, so a real stall holds up 15 at most.
# This allows for far more, but not for a whole game.
_MOST_REVEALS_IN_A_STALL = 40


class Sprint(msgspec.Struct, frozen=True):
    first_action: int  # from 1
    moves: int
    new_cards: int
    time_ms: int
    human_ms: int  # the least that a person would need


def find_sprint(reveals: Sequence[Reveal], times_ms: Sequence[int]) -> Sprint | None:
    """The stretch that is furthest ahead of a person. Times that are all 0 mean no times."""
    if len(reveals) < FEWEST_REVEALS or not any(times_ms):
        return None
    clock = list(accumulate(times_ms, max, initial=0))  # after so many actions
    numbers = [0, *(reveal.number for reveal in reveals)]
    gestures = list(accumulate(least_gestures(reveals), initial=0))
    sprint, widest_lead = None, 0
    for start in _starts(numbers, clock):
        for end in range(start + FEWEST_REVEALS, len(numbers)):
            made = gestures[end] - gestures[start]
            human_ms = made * GESTURE_MS + (end - start) * GLANCE_MS
            time_ms = clock[numbers[end]] - clock[numbers[start]]
            if made >= FEWEST_GESTURES and human_ms - time_ms > widest_lead:
                widest_lead = human_ms - time_ms
                moves = numbers[end] - numbers[start]
                new_cards = sum(len(reveal.cards) for reveal in reveals[start:end])
                sprint = Sprint(numbers[start] + 1, moves, new_cards, time_ms, human_ms)
    return sprint


def _starts(numbers: list[int], clock: list[int]) -> Iterator[int]:
    """The game's start, and each reveal that did not arrive late, in a backlog of actions."""
    burst_of = [*accumulate(_starts_of_bursts(clock), initial=0), -1]  # each action, by its number
    bursts = [burst_of[number] for number in numbers[1:]]
    yield 0
    for start, (number, burst) in enumerate(zip(numbers[1:], bursts, strict=True), start=1):
        if burst_of[number + 1] != burst or bursts.count(burst) > _MOST_REVEALS_IN_A_STALL:
            yield start


def _starts_of_bursts(clock: list[int]) -> list[bool]:
    """For each action, whether it starts a new burst. A burst is actions that arrived together.

    The mean gap is what counts, so a short pause inside a backlog does not cut it in two.
    """
    spare_ms = [at_ms - number * _TOGETHER_MS for number, at_ms in enumerate(clock)]
    least_from = list(accumulate(reversed(spare_ms), min))[::-1]
    return [spare <= least for spare, least in zip(spare_ms, least_from[1:], strict=False)]


def least_gestures(reveals: Sequence[Reveal]) -> Iterator[int]:
    """For each reveal, the fewest gestures that can have led to it from the one before.

    A move puts one card on a new footing, and so does a whole transfer. A held undo or redo key
    can shift many, so the count is at most that of the fresh moves.
    """
    earlier = _footings(reveals[0].approach[0][0] if reveals[0].approach else reveals[0].before)
    for reveal in reveals:
        footings = _footings(reveal.after) | _stack_carried(reveal)
        deals = isinstance(reveal.action, DealRow)
        shifted = sum(earlier.get(card, under) != under for card, under in footings.items())
        yield max(1, min(shifted, len(reveal.approach)) + deals)
        earlier = footings


def _stack_carried(reveal: Reveal) -> dict[CardId, int]:
    """What each card lay on while it was stacked on the one whose move turned a card.

    A transfer turns a card while its pieces wait elsewhere. They count as still being stacked.
    """
    footings: dict[CardId, int] = {}
    if isinstance(move := reveal.action, Move):
        moved = reveal.before.columns[move.source][-move.count]
        for board, _ in reveal.approach:
            if moved in (column := board.columns[move.source]):
                for under, card in pairwise(column[column.index(moved) :]):
                    if board.deck[card].rank != board.deck[under].rank - 1:
                        break
                    footings[card] = under
    return footings


def _footings(board: Board) -> dict[CardId, int]:
    """What each card on the table lies on: a card, or a negative number for each column's floor."""
    footings: dict[CardId, int] = {}
    for index, column in enumerate(board.columns):
        footings.update(zip(column, (~index, *column), strict=False))
    return footings
