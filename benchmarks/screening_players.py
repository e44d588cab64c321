"""Players for the screening benchmark: some who cannot see the cards, and some who can."""

import random
from collections.abc import Callable
from functools import partial, reduce
from itertools import islice
from typing import TypeAlias

from game.engine import rules
from game.engine.actions import Action, DealRow, Move, Undo
from game.engine.board import COLUMN_COUNT, Board
from game.mind.bots import next_plan, play
from game.mind.exploring import Node, reachable
from game.mind.levels import LEVELS
from game.mind.solver.search import shorten, solve
from game.mind.tables import (
    RANK,
    Step,
    Table,
    allows_deal,
    face,
    mess,
    run_length,
    see,
    steps,
    turns_a_card,
    with_cards,
)

Player: TypeAlias = Callable[[Board, random.Random], list[Action]]
Taste: TypeAlias = Callable[[Table, Step, random.Random], tuple[float, ...]]

_SOLVER_SECONDS = 10  # as `spider solve`
_LINES_BEFORE_A_ROW = 300


def bot(level: str, board: Board, chance: random.Random | None) -> list[Action]:
    """Without `chance`, it plays as `spider bot` does."""
    plans = play(board, LEVELS[level], chance).plans
    return [action for plan in plans for action in plan.actions()]


def by_taste(taste: Taste, board: Board, chance: random.Random) -> list[Action]:
    """Makes the tidying move that it likes best, with no look ahead, and deals when it has none."""
    actions: list[Action] = []
    while not board.won:
        table = see(board)
        options = [step for step in steps(table, all_splits=False) if _tidies(table, step)]
        if options:
            action: Move | DealRow = Move(*max(options, key=lambda s: taste(table, s, chance)))
            actions.append(action)
            board = rules.apply(board, action)
        elif board.stock:
            dealing: list[Move | DealRow] = [*_filling(board), DealRow()]
            actions += dealing
            board = reduce(rules.apply, dealing, board)
        else:
            break
    return actions


def _tidies(table: Table, step: Step) -> bool:
    source, count, _ = step
    rest, moved = table[source][:-count], table[source][-count:]
    if rest and rest[-1] & RANK == (moved[0] & RANK) + 1:
        return _joins(table, step) and count == run_length(table[source])
    return count == run_length(table[source])


def _joins(table: Table, step: Step) -> bool:
    source, count, target = step
    return run_length(table[target] + table[source][-count:]) > count


def _filling(board: Board) -> list[Move]:
    """Single cards from the tallest columns into the empty ones, so that a row can be dealt."""
    moves = []
    while rules.why_not_deal(board):
        heights = list(map(len, board.columns))
        moves.append(Move(heights.index(max(heights)), 1, heights.index(0)))
        board = rules.apply(board, moves[-1])
    return moves


def _obvious(table: Table, step: Step, _: random.Random) -> tuple[float, ...]:
    """The usual advice: build in suit, turn a card, highest card first."""
    source, count, target = step
    turns = turns_a_card(table[source][:-count])
    return _joins(table, step), bool(table[target]), turns, table[source][-count] & RANK


careless = partial(by_taste, lambda table, step, chance: (chance.random(),))
obvious = partial(by_taste, _obvious)


def peeker(board: Board, chance: random.Random) -> list[Action]:
    """Deals every row, undoes them all, and then plays with them in mind. It breaks no rule."""
    rows = board.deals_left
    return [*[DealRow()] * rows, *[Undo()] * rows, *row_cheat(board, chance, lines=40)]


def row_cheat(
    board: Board, chance: random.Random, lines: int = _LINES_BEFORE_A_ROW
) -> list[Action]:
    """The medium bot, except that before each deal it arranges the table to suit the row."""
    actions: list[Action] = []
    while plan := next_plan(board, LEVELS["medium"], chance):
        planned = plan.actions()
        if plan.deals:
            ready = reduce(rules.apply, planned[:-1], board)
            planned[-1:-1] = _suiting_the_row(ready, lines)
        actions += planned
        board = reduce(rules.apply, planned, board)
    return actions


def _suiting_the_row(board: Board, lines: int) -> list[Move]:
    row = [bytes([face(card)]) for card in board.cards(board.stock[:COLUMN_COUNT])]
    table = see(board)
    near = (Node.root(table), *islice(reachable(table, all_splits=True), lines))
    best = min(
        (line for line in near if allows_deal(line.table) and not line.turns),
        key=lambda line: sum(map(mess, map(with_cards, line.table, row))),
    )
    return [Move(*step) for step in best.steps]


def solver(board: Board, _: random.Random) -> list[Action]:
    return [*(solve(board, _SOLVER_SECONDS) or ())]


def shortening_solver(board: Board, _: random.Random) -> list[Action]:
    win = solve(board, _SOLVER_SECONDS)
    return [*shorten(board, win, _SOLVER_SECONDS)] if win else []
