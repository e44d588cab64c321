"""Test vectors that hold the browser's copy of the shuffle and the rules to the engine's."""

import json
import random
from collections.abc import Iterable, Iterator

import msgspec

from game.engine import rules, seeds
from game.engine.actions import Action, DealRow, Move, Undo
from game.engine.board import Board
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.engine.scoring import progress
from game.engine.views import view
from game.mind.deadlock import is_deadlocked
from game.mind.endings import is_stuck
from game.mind.tables import see
from game.protocol.play import Redo

_STEPS_PER_GAME = 400
_SAMPLE_EVERY = 25
_DEAD_ENDS = 40
_GAMES: tuple[tuple[str, SuitCount], ...] = (("b", 1), ("a", 2), ("c", 2), ("b", 4), ("f", 4))
_TYPED_SEEDS = (
    *("vectors", "offline 1", "0123456789abcdef" * 2, " Noël ", "NOE\u0308L", "a b", "🕷" * 100),
    *("Straße", "ẞ" * 60, "ΟΔΥΣΣΕΎΣ", "İıIi", "ᾼ\u0301ﬁǅ", "Ꭰꭰ", "\x1c\x85x\u3000", "\ufeffx"),
    *("", " \t", "x" * 101, "e\u0301" * 100, "a\0b", "\ud800", "PySol 12"),
    *(f"pysol:{n}" for n in (0, 1, 31999, 32000, 2**32 - 1, 2**32, 2**64, 10**20 - 1, 10**20)),
    *("PYSOL: 007", "pysol:game no. 14,934.", "pysol: n° 14 934", "pysol:#٤２𝟡", "pysol:1,23"),
    *("pysol:", "pysol:-1", "pysol:1.5", "pysol:²"),
)


def rule_vectors() -> str:
    """One case a line: a board with every face known, what is legal, and one action's outcome."""
    chance = random.Random(1)
    steps = [step for suits in SUIT_COUNTS for step in _sampled_steps(suits, chance)]
    steps.append((_deal_that_completes_a_run(), DealRow()))
    return _one_a_line(_case(*step, chance) for step in steps)


def deal_vectors() -> str:
    """A seed as typed, and its fault or else its spelling and its cards at each level."""
    return _one_a_line(map(_dealt, _TYPED_SEEDS))


def game_vectors() -> str:
    """Games from their seeds, with undos and redos, to a win or a dead end."""
    chance = random.Random(1)
    return _one_a_line(_played(seed, suits, chance) for seed, suits in _GAMES)


def deadlock_vectors() -> str:
    """The tables at which games ended, each with whether the quick proof finds it a dead end."""
    chance = random.Random(1)
    ends = (_steps(f"end {number}", 4, chance)[-1][1].board for number in range(_DEAD_ENDS))
    return _one_a_line(([*map(list, see(end))], is_deadlocked(see(end))) for end in ends)


def _one_a_line(cases: Iterable[object]) -> str:
    lines = (json.dumps(msgspec.to_builtins(case), separators=(",", ":")) for case in cases)
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _dealt(typed: str) -> dict[str, object]:
    try:
        seed = seeds.normalise(typed)
    except seeds.BadSeed as bad:
        return {"typed": typed, "read": {"fault": bad.fault.name.lower()}, "decks": {}}
    decks = {suits: "".join(map(str, deal(seed, suits).deck)) for suits in SUIT_COUNTS}
    return {"typed": typed, "read": {"seed": seed}, "decks": decks}


def _played(seed: str, suits: SuitCount, chance: random.Random) -> dict[str, object]:
    steps = _steps(seed, suits, chance)
    end = steps[-1][1]
    return {
        "seed": seed,
        "suits": suits,
        "steps": [
            (sent, game.score, game.why_not_undo() is None, bool(game.undone), not game.peeked)
            for sent, game in steps
        ],
        "end": view(end.board, end.board.face_up()),
        "won": end.board.won,
        "stuck": is_stuck(end),
    }


def _steps(
    seed: str, suits: SuitCount, chance: random.Random
) -> list[tuple[Action | Redo, Playthrough]]:
    game = Playthrough.start(deal(seed, suits))
    steps: list[tuple[Action | Redo, Playthrough]] = []
    while not game.board.won and len(steps) < _STEPS_PER_GAME:
        if game.undone and chance.random() < 0.5:
            steps.append((Redo(), game := game.play(game.undone.action)))
        elif game.done and chance.random() < 0.15:
            steps.append((Undo(), game := game.play(Undo())))
        elif options := _tidiest(game):
            steps.append((options[0], game := game.play(options[0])))
        else:
            break
    return steps


def _tidiest(game: Playthrough) -> list[Move | DealRow]:
    """The moves that make new progress, best first, or else the deal or a move that allows it."""
    board, past, done = game.board, set(), game.done
    while done:
        past.add(done.before.columns)
        done = done.earlier
    after = {move: rules.apply(board, move) for move in rules.legal_moves(board)}
    fresh = [move for move in after if after[move].columns not in past]
    fresh.sort(key=lambda move: progress(after[move]), reverse=True)
    if fresh and progress(after[fresh[0]]) > progress(board):
        return [*fresh]
    if rules.why_not_deal(board) is None:
        return [DealRow()]
    return [move for move in fresh if after[move].columns.count(()) < board.columns.count(())]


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
