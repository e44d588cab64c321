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
from game.screening.choices import PlayedActions, count_choices, is_telling, line_between
from game.screening.evidence import ProgramMatch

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
    if not is_telling(line):
        return None
    # The longest, since the programs share a network, and often begin alike.
    common = {name: moves_in_common(line, program) for name, program in PROGRAMS.items()}
    name = max(common, key=common.__getitem__)
    shared = line[: common[name]]
    if not is_telling(shared):
        return None
    return ProgramMatch(name, len(shared), count_choices(shared)[0])


def standing_line(opening: Board, actions: Sequence[Action]) -> PlayedActions:
    """The game without what was undone."""
    start = Playthrough.start(opening)
    return line_between(start, reduce(Playthrough.play, actions, start))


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
