"""The few decisions of a report that have most to teach. This needs no search, and no numba."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import msgspec

from game.engine.actions import Action, DealRow, Move, Undo
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.coach.parting import Line, ending, part
from game.mind.coach.reasons import LessonReason, reason_for
from game.mind.coach.report import Decision

LESSONS = 3
_LEAST_LOSS = 0.005  # which rounds to one point
_CANDIDATES = 12
_REPEAT_WEIGHT = 0.25  # of a decision's loss, for each lesson of its kind that is already chosen
_MOVES_FOR_HALF = 20  # a better line this long has half as much to teach, and a longer far less
_LONGEST_COMPARED = 80  # moves of a played line, among which a parting is looked for


class Lesson(msgspec.Struct, frozen=True):
    at: int  # as in its `Decision`, like `chance` and `loss`
    chance: float
    loss: float
    step: int  # the number of actions after which the two lines part
    played: list[Move | DealRow]  # from there, without what was undone
    better: list[Move | DealRow]
    reason: LessonReason


def states_of(opening: Board, actions: Iterable[Action]) -> list[Playthrough]:
    """The game at its start, and after each action."""
    return list(accumulate(actions, Playthrough.play, initial=Playthrough.start(opening)))


def lessons_from(
    states: Sequence[Playthrough], actions: Sequence[Action], decisions: Iterable[Decision]
) -> list[Lesson]:
    """Costliest first. No two have the same better move, or the same reason in another column."""
    costly = (one for one in decisions if one.better and one.loss >= _LEAST_LOSS)
    worst = sorted(costly, key=lambda one: -one.loss)[:_CANDIDATES]
    left = [_lesson(states, actions, decision) for decision in worst]
    chosen: list[Lesson] = []

    def worth(lesson: Lesson) -> float:
        alike = sum(one.reason.purpose == lesson.reason.purpose for one in chosen)
        length = len(lesson.better) / _MOVES_FOR_HALF
        return lesson.loss * _REPEAT_WEIGHT**alike / (1 + length**3)

    def point(lesson: Lesson) -> object:
        return lesson.reason.purpose, lesson.reason.cards

    def first_move(lesson: Lesson) -> object:
        move, columns = lesson.better[0], states[lesson.step].board.columns
        return (columns[move.source][-move.count], move.target) if isinstance(move, Move) else move

    while left and len(chosen) < LESSONS:
        chosen.append(best := max(left, key=worth))
        left = [
            one for one in left if point(one) != point(best) and first_move(one) != first_move(best)
        ]
    return sorted(chosen, key=lambda one: -one.loss)


def _lesson(states: Sequence[Playthrough], actions: Sequence[Action], decision: Decision) -> Lesson:
    board, better = states[decision.at].board, decision.better or ()
    steps, played = _standing(actions, decision.at, decision.until)
    shared, rest = part(board, played[:_LONGEST_COMPARED], better)
    step = steps[shared] if played else decision.at
    parted, mine = states[step].board, played[shared:]
    reason = reason_for(ending(parted, rest), ending(parted, mine), decision.purpose)
    return Lesson(decision.at, decision.chance, decision.loss, step, [*mine], [*rest], reason)


def _standing(actions: Sequence[Action], at: int, until: int) -> tuple[list[int], Line]:
    """A decision's actions that were not undone, and how many came before each in the game."""
    line: dict[int, Move | DealRow] = {}
    for step, action in enumerate(actions[at:until], start=at):
        if isinstance(action, Undo):
            line.popitem()
        else:
            line[step] = action
    return list(line), list(line.values())
