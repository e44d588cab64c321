"""Test vectors that hold the browser's copy of the rules to the engine's."""

import random
from collections.abc import Iterator

import msgspec

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.engine.deals import deal
from game.engine.positions import Position
from game.engine.scoring import progress
from game.engine.views import view

_STEPS_PER_GAME = 400
_SAMPLE_EVERY = 25


def rule_vectors() -> str:
    """One case a line: a board with every face known, what is legal, and one action's outcome."""
    chance = random.Random(1)
    steps = [step for suits in SUIT_COUNTS for step in _sampled_steps(suits, chance)]
    steps.append((_deal_that_completes_a_run(), DealRow()))
    cases = [msgspec.json.encode(_case(*step, chance)).decode() for step in steps]
    return "[\n" + ",\n".join(cases) + "\n]\n"


def _sampled_steps(
    suits: SuitCount, chance: random.Random
) -> Iterator[tuple[Board, Move | DealRow]]:
    board = deal("vectors", suits)
    visited = {board.columns}
    for step in range(_STEPS_PER_GAME):
        options = {move: rules.apply(board, move) for move in rules.legal_moves(board)}
        fresh = [move for move, after in options.items() if after.columns not in visited]
        action: Move | DealRow
        if rules.why_not_deal(board) is None and (not fresh or chance.random() < 0.04):
            action = DealRow()
        elif fresh:
            action = max(fresh, key=lambda move: progress(options[move]))
        else:
            return
        after = rules.apply(board, action)
        if step % _SAMPLE_EVERY == 0 or after.runs != board.runs or action == DealRow():
            yield board, action
        board = after
        visited.add(board.columns)


def _deal_that_completes_a_run() -> Board:
    ranks = ["AKQJT98765432", "K8765432", *"QJT98765"]
    columns = [[f"{rank}S" for rank in column] for column in ranks]
    return Position(columns, [1] + [0] * 9, [f"{rank}S" for rank in "A432AKQJT9"]).board(1)


def _case(board: Board, action: Move | DealRow, chance: random.Random) -> dict[str, object]:
    every_card = range(len(board.deck))
    attempts = [
        Move(chance.randrange(-1, 11), chance.randrange(5), chance.randrange(10)) for _ in range(12)
    ]
    return {
        "board": view(board, every_card),
        "legal": list(rules.legal_moves(board)),
        "deal": rules.why_not_deal(board),
        "attempts": [(move, rules.why_not_move(board, move)) for move in attempts],
        "action": action,
        "after": view(rules.apply(board, action), every_card),
    }
