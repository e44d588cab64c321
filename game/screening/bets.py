"""What is known just before each new card shows: the unseen faces, and cues on the table.

A cue is a visible card and its role, such as "the top of the column that the card will land on".
Cues are read from a `Table`, in which no hidden card has a face. The proof in docs/fair-play.md
rests on that.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from game.engine.actions import Move
from game.engine.advice.sight import RANK, UNKNOWN, Table, after, face, run_length, see
from game.engine.board import COLUMN_COUNT, Board
from game.screening.reveals import Reveal

FACES = 64  # every face is a smaller byte
NO_CARD = 0  # a cue's face when the new card's own rank is all that matters

Cue: TypeAlias = tuple[str, int]  # a role, and a face


class Bet(NamedTuple):
    number: int  # of the action that showed the card
    dealt: bool  # in a row, rather than turned
    cues: list[Cue]
    unseen: bytes  # how many of each face, this card included
    came: int  # the card's face


def bets_of(opening: Board, reveals: Sequence[Reveal]) -> Iterator[Bet]:
    """One for each card that a move turned or a row brought, a row's from left to right."""
    faces, shown = [face(card) for card in opening.deck], opening.face_up()
    unseen = bytearray(FACES)
    for card in range(len(faces)):
        unseen[faces[card]] += card not in shown
    pasts = ["dealt"] * COLUMN_COUNT  # what last happened at the end of each column

    for reveal in reveals:
        table, touched = see(reveal.before), set()
        for board, move in reveal.approach:
            pasts[move.source], pasts[move.target] = _effects(board, move, faces)
            touched |= {move.source, move.target}
        stories = [f"{past} {'now' if i in touched else 'earlier'}" for i, past in enumerate(pasts)]
        left = set(reveal.cards)

        if isinstance(move := reveal.action, Move):
            ending = after(table, (move.source, move.count, move.target))
            offers = _turned(reveal, ending, table[move.source][-move.count], stories)
        else:
            offers = _dealt(reveal, table, faces, stories)
            pasts = ["dealt"] * COLUMN_COUNT
        for card, cues in offers:
            if card in left:
                yield Bet(
                    reveal.number, not isinstance(move, Move), cues, bytes(unseen), faces[card]
                )
                left.remove(card)
                unseen[faces[card]] -= 1
        for card in left:  # turned because a row completed a run, which is too rare to bet on
            unseen[faces[card]] -= 1


def _effects(board: Board, move: Move, faces: list[int]) -> tuple[str, str]:
    """What a move does to its source, and to its target."""
    source, target = board.face_up_in(move.source), board.columns[move.target]
    head = faces[source[-move.count]]
    if len(source) == move.count:
        left = "turned"
    else:
        left = "parted " + _link(faces[source[-move.count - 1]], head)
    return left, "laid " + (_link(faces[target[-1]], head) if target else "floor")


def _link(under: int, card: int) -> str:
    if under == UNKNOWN:
        return "hidden"
    if under == card + 1:
        return "suit"
    return "rank" if under & RANK == (card & RANK) + 1 else "junk"


def _turned(
    reveal: Reveal, table: Table, cover: int, stories: list[str]
) -> Iterator[tuple[int, list[Cue]]]:
    move = reveal.action
    assert isinstance(move, Move)
    gaps = min(table.count(b""), 2)
    stage = "late" if not reveal.before.stock else "early"
    effort = min(len(reveal.approach), 3)
    cues = [
        (f"turn: {gaps} gaps {stage}", NO_CARD),
        (f"turn: cover {stories[move.target]}", cover),
    ]
    for column, story in zip(table, stories, strict=True):
        if column and column[-1] != UNKNOWN:
            cues += _column_cues("turn:", column, story)
            cues.append((f"turn: top after {effort} moves, {stories[move.target]}", column[-1]))
    for index, column in enumerate(table):
        if column and column[-1] == UNKNOWN:
            yield reveal.before.columns[index][len(column) - 1], cues


def _dealt(
    reveal: Reveal, table: Table, faces: list[int], stories: list[str]
) -> Iterator[tuple[int, list[Cue]]]:
    row = reveal.before.stock[:COLUMN_COUNT]
    tops = {column[-1] for column in table if column}
    others = [
        _column_cues("row: other", column, story) if column else []
        for column, story in zip(table, stories, strict=True)
    ]
    for index, (card, column, story) in enumerate(zip(row, table, stories, strict=True)):
        cues = [("row:", NO_CARD)]
        if column:
            run = run_length(column)
            head = column[-run]
            fits = {_link(top, head) for top in tops}
            could = "suit" if "suit" in fits else "rank" if "rank" in fits else "nothing"
            cues += _column_cues("row: own", column, story)
            cues.append((f"row: own top, could join {could}", column[-1]))
            cues.append((f"row: own top, run of {min(run, 4)} on {_base(column, run)}", column[-1]))
            cues.append((f"row: own top, {len(reveal.before.stock)} in stock", column[-1]))
        for other in range(COLUMN_COUNT):
            if other != index:
                cues += others[other]
        yield card, cues
        # The cards further right are bet on with this one in sight.
        landing = _link(column[-1], faces[card]) if column else "floor"
        others[index] = [(f"row: dealt on {landing}", faces[card])]
        if column:
            others[index].append((f"row: covered by {landing}, {story}", column[-1]))


def _column_cues(prefix: str, column: bytes, story: str) -> list[Cue]:
    run = run_length(column)
    base = _base(column, run)
    cues = [(f"{prefix} top {story}", column[-1]), (f"{prefix} head on {base}", column[-run])]
    if base in ("rank", "junk"):
        rest = column[:-run]
        cues.append((f"{prefix} under {base}", rest[-1]))
        cues.append((f"{prefix} second head", rest[-run_length(rest)]))
    return cues


def _base(column: bytes, run: int) -> str:
    """What the run at the end of a column lies on."""
    return _link(column[-run - 1], column[-run]) if run < len(column) else "floor"
