"""Telling that a game is, choice for choice, one of our bots' or the hints'. It needs numba."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import TypeAlias

from game.engine.actions import Action, DealRow, Move
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.bots import next_plan
from game.mind.hints import hints
from game.mind.levels import LEVELS, Level
from game.mind.tables import Step, Table, run_length, see, steps, turns_a_card
from game.screening.evidence import ProgramMatch

# An unrelated player leaves a program's line within a few: see `scripts/bench screening`.
FEWEST_CHOICES = 25
FEWEST_SURPRISES = 3  # so that a deal which plays itself holds nobody

PlayedActions: TypeAlias = list[tuple[Board, Move | DealRow]]  # each with its board before
Program: TypeAlias = Callable[[Playthrough], list[Move | DealRow]]  # its next few actions


def _bot(level: Level, game: Playthrough) -> list[Move | DealRow]:
    plan = next_plan(game.board, level)
    return plan.actions() if plan else []


PROGRAMS: dict[str, Program] = {
    **{name: partial(_bot, level) for name, level in LEVELS.items()},
    "hints": lambda game: hints(game)[:1],
}


def find_program(opening: Board, actions: Sequence[Action]) -> ProgramMatch | None:
    """The program that the game follows from its start, for longer than a person would."""
    line = standing_line(opening, actions)
    if not _is_telling(line):
        return None
    # The longest, since the programs share a network, and often begin alike.
    common = {name: moves_in_common(line, program) for name, program in PROGRAMS.items()}
    name = max(common, key=common.__getitem__)
    shared = line[: common[name]]
    if not _is_telling(shared):
        return None
    return ProgramMatch(name, len(shared), count_choices(shared)[0])


def standing_line(opening: Board, actions: Sequence[Action]) -> PlayedActions:
    """The game without what was undone."""
    done, line = reduce(Playthrough.play, actions, Playthrough.start(opening)).done, []
    while done:
        line.append((done.before, done.action))
        done = done.earlier
    return line[::-1]


def moves_in_common(line: PlayedActions, program: Program) -> int:
    """The program is asked no further than its first action that differs."""
    played = _actions_of(program, line[0][0]) if line else ()
    common = 0
    for (_, action), theirs in zip(line, played, strict=False):
        if action != theirs:
            break
        common += 1
    return common


def _actions_of(program: Program, opening: Board) -> Iterator[Move | DealRow]:
    game = Playthrough.start(opening)
    while planned := program(game):
        for action in planned:
            yield action
            game = game.play(action)


def _is_telling(line: PlayedActions) -> bool:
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
