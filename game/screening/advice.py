"""Telling that a game followed what the analysis board said of its positions while it went on."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.visible import VisiblePosition
from game.mind.coach.parting import Line, ending
from game.mind.coach.stretches import stretches
from game.mind.tables import RANK, Table
from game.screening.choices import PlayedActions, count_choices, is_telling, line_between
from game.screening.evidence import ProgramMatch

# A watcher can have a race's positions analysed too, but cannot make the racer follow.
_LEAST_SHARE_FOLLOWED = 0.75


class Advice(NamedTuple):
    position: VisiblePosition
    at_ms: int  # when someone asked for it, on the game's clock
    best_lines: Sequence[Line]  # one for each depth


def find_advice_followed(
    opening: Board,
    actions: Sequence[Action],
    times_ms: Sequence[int],
    advice_on: Callable[[list[str]], Iterable[Advice]],
) -> ProgramMatch | None:
    """A decision follows advice that came before its end, if it leads to the same table.

    Suits and the order of the columns are ignored, since a copy can swap them.
    """
    decisions = {
        VisiblePosition.of(one.start.board).outline(): one
        for one in stretches(opening, actions)
        if one.shows_a_card
    }
    endings: dict[str, set[Table]] = {}
    for position, at_ms, lines in advice_on(list(decisions)):
        outline, board = position.outline(), position.board()
        if at_ms < times_ms[decisions[outline].until - 1]:
            endings.setdefault(outline, set()).update(_ranks(ending(board, one)) for one in lines)
    followed = [
        decisions[outline]
        for outline, advised in endings.items()
        if _ranks(decisions[outline].ending()[0]) in advised
    ]
    line: PlayedActions = [
        played for stretch in followed for played in line_between(stretch.start, stretch.end)
    ]
    if len(followed) < _LEAST_SHARE_FOLLOWED * len(endings) or not is_telling(line):
        return None
    return ProgramMatch("analysis", len(line), count_choices(line)[0])


def _ranks(table: Table) -> Table:
    return tuple(sorted(bytes(card & RANK for card in column) for column in table))
