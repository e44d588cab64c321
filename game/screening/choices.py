"""Whether enough moves match a program's to rule out that the player found them alone."""

from typing import TypeAlias

from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.tables import Step, Table, run_length, see, steps, turns_a_card

# An unrelated player leaves a program's line within a few: see `scripts/bench screening`.
FEWEST_CHOICES = 25
FEWEST_SURPRISES = 3  # so that a deal which plays itself holds nobody

PlayedActions: TypeAlias = list[tuple[Board, Move | DealRow]]  # each with its board before


def line_between(start: Playthrough, end: Playthrough) -> PlayedActions:
    """Without what was undone."""
    done, line = end.done, []
    while done and done is not start.done:
        line.append((done.before, done.action))
        done = done.earlier
    return line[::-1]


def is_telling(line: PlayedActions) -> bool:
    choices, surprises = count_choices(line)
    return choices >= FEWEST_CHOICES and surprises >= FEWEST_SURPRISES


def count_choices(line: PlayedActions) -> tuple[int, int]:
    """How many actions had a sensible alternative, and how many passed over a more obvious one."""
    choices = surprises = 0
    for board, action in line:
        table = see(board)
        step = (action.source, action.count, action.target) if isinstance(action, Move) else None
        others = [other for other in steps(table, all_splits=False) if other != step]
        own = _merits(table, step) if step else set()
        choices += bool(others)
        surprises += any(_merits(table, other) > own for other in others)
    return choices, surprises


def _merits(table: Table, step: Step) -> set[str]:
    """What makes a move obvious. To split a run never is."""
    source, count, target = step
    if count < run_length(table[source]):
        return set()
    found = {
        "builds in suit": run_length(table[target] + table[source][-count:]) > count,
        "turns a card": turns_a_card(table[source][:-count]),
    }
    return {merit for merit, has_it in found.items() if has_it}
