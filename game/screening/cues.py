"""The visible cards that hint at the next one, if the player knew it.

A cue is a card and its role, such as "the top of the column that the new card will land on, just
laid there off its suit". This module is given only `Table`s, in which no hidden card has a face.
The proof in docs/developers/algorithms.md rests on that.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from game.engine.board import COLUMN_COUNT
from game.engine.cards import ACE, KING
from game.mind.tables import RANK, UNKNOWN, Step, Table, run_length

NO_CARD = 0  # a cue's face when the new card's own rank is all that matters

Cue: TypeAlias = tuple[str, int]  # a role, and a face


class _End(NamedTuple):
    """The run at the end of a column."""

    top: int
    head: int  # its highest card
    length: int
    base: str  # what the head lies on
    beneath: tuple[int, int] | None  # the top and head of the next run, if that is face up


class History:
    """What the player has done to each column since the last row."""

    def __init__(self) -> None:
        self._changes = ["dealt"] * COLUMN_COUNT  # the last to each column
        self._kinds = ["dealt"] * COLUMN_COUNT  # of the move that made that change
        self._ages = [1] * COLUMN_COUNT  # in cards turned since
        self._former_tops: list[set[int]] = [set() for _ in range(COLUMN_COUNT)]
        self._moves = 0  # since the last card was turned

    def note_move(self, table: Table, step: Step) -> None:
        source, count, target = step
        head = table[source][-count]
        parted, laid = _link(table[source][:-count], head), _link(table[target], head)
        for column, change in ((source, f"parted {parted}"), (target, f"laid {laid}")):
            self._changes[column], self._ages[column] = change, 0
            self._kinds[column] = f"{parted} to {laid}"
            self._former_tops[column].update(table[column][-1:])
        self._moves += 1

    def note_turn(self) -> None:
        self._ages = [age + 1 for age in self._ages]
        self._moves = 0

    def turn_cues(self, table: Table, step: Step, cover: int, deals_left: int) -> list[Cue]:
        """For the card that `step` turns by lifting `cover`. The table is the one after it."""
        source, _, target = step
        ends, kind = _ends(table), self._kinds[target]
        gaps = min(table.count(b""), 2)
        stage = "early" if deals_left > 2 else "middle" if deals_left else "late"
        setting = f"{stage}, {gaps} gaps"
        effort = f"{kind}, {min(self._moves, 3)} moves"
        cues = [
            (f"turn: {setting}", NO_CARD),
            (f"turn: {kind}, depth {min(len(table[source]), 3)}", NO_CARD),
            (f"turn: cover, {effort}", cover),
        ]
        outlets, by_effort, by_setting = (
            _outlets(ends),
            f"turn: top, {effort}",
            f"turn: top, {setting}",
        )
        for index, end in ends.items():
            cues += _end_cues("turn:", end, self._story(index))
            cues += (
                (by_effort, end.top),
                (by_setting, end.top),
                (f"turn: head on {end.base}, {kind}", end.head),
                (f"turn: head on {end.base}, {outlets[index]}", end.head),
            )
        return cues + _useful_ranks(ends, gaps > 0, deals_left > 0)

    def row_cues(self, table: Table, deals_left: int, row: Sequence[int]) -> Iterator[list[Cue]]:
        """For each card of a row in turn. Of the `row`, only the cards to its left are read."""
        ends = _ends(table)
        outlets = _outlets(ends)
        to_the_left: list[Cue] = [("row:", NO_CARD)]
        for index, column in enumerate(table):
            cues = to_the_left.copy()
            if index in ends:
                cues += self._landing_cues(index, ends, outlets[index], deals_left)
            for other, end in ends.items():
                if other > index:
                    cues += _end_cues("row: other", end, self._story(other))
            yield cues
            landing = _link(column, row[index])
            to_the_left.append((f"row: dealt on {landing}", row[index]))
            if column:
                to_the_left.append((f"row: covered by {landing}, {self._story(index)}", column[-1]))

    def _landing_cues(
        self, index: int, ends: dict[int, _End], outlet: str, deals_left: int
    ) -> list[Cue]:
        """From the column on which a dealt card will land."""
        end, story, kind = ends[index], self._story(index), self._kinds[index]
        facts = [
            f"{self._changes[index]}, {kind}",
            f"{kind}, age {min(self._ages[index], 3)}",
            f"{story}, {outlet}",
            f"{story}, {deals_left} rows left",
            f"{deals_left} rows left",
            f"on {end.base}, {outlet}",
            f"run of {min(end.length, 4)}",
            f"{Counter(other.top for other in ends.values())[end.top]} alike",
        ]
        cues = [*_end_cues("row: own", end, story)]
        cues.append((f"row: own head on {end.base}, {outlet}", end.head))
        if end.beneath:
            cues.append((f"row: own under, {outlet}", end.beneath[0]))
        cues += [("row: own former top", top) for top in sorted(self._former_tops[index])]
        for other in ends.values():
            if (other.head + 1) & RANK == end.top & RANK:
                offer = "suit" if other.head + 1 == end.top else "rank"
                facts.append(f"refused {offer}")
                cues.append((f"row: refused {offer}", other.top))
        return cues + [(f"row: own top, {fact}", end.top) for fact in facts]

    def _story(self, index: int) -> str:
        return f"{self._changes[index]} {('now', 'lately', 'earlier')[min(self._ages[index], 2)]}"


def _link(pile: bytes, card: int) -> str:
    """What a card lies on, if it lies on this pile."""
    if not pile:
        return "floor"
    if pile[-1] == UNKNOWN:
        return "hidden"
    if pile[-1] == card + 1:
        return "suit"
    return "rank" if pile[-1] & RANK == (card & RANK) + 1 else "junk"


def _ends(table: Table) -> dict[int, _End]:
    """Of each column that ends in a visible card."""
    return {
        index: _end(column)
        for index, column in enumerate(table)
        if column and column[-1] != UNKNOWN
    }


@lru_cache(maxsize=256)
def _end(column: bytes) -> _End:
    length = run_length(column)
    head, rest = column[-length], column[:-length]
    beneath = (rest[-1], rest[-run_length(rest)]) if rest and rest[-1] != UNKNOWN else None
    return _End(column[-1], head, length, _link(rest, head), beneath)


@lru_cache(maxsize=256)
def _end_cues(prefix: str, end: _End, story: str) -> tuple[Cue, ...]:
    cues = [(f"{prefix} top, {story}", end.top), (f"{prefix} head on {end.base}", end.head)]
    if end.beneath:
        cues.append((f"{prefix} under {end.base}", end.beneath[0]))
        cues.append((f"{prefix} second head", end.beneath[1]))
    return tuple(cues)


def _outlets(ends: dict[int, _End]) -> dict[int, str]:
    """The best place to which each run could go."""
    tops = {end.top for end in ends.values()}
    ranks = {top & RANK for top in tops}

    def outlet(wanted: int) -> str:
        return (
            "could join" if wanted in tops else "could move" if wanted & RANK in ranks else "stuck"
        )

    return {index: outlet(end.head + 1) for index, end in ends.items()}


def _useful_ranks(ends: dict[int, _End], gap: bool, stock: bool) -> list[Cue]:
    """Each rank that could move at once, or take a run that is out of order. As a spade."""
    tops = {end.top & RANK for end in ends.values()}
    heads = {end.head & RANK for end in ends.values() if end.base != "rank"}
    return [
        (_rank_role(rank + 1 in tops, rank - 1 in heads, rank in tops, gap, stock), rank)
        for rank in range(ACE, KING + 1)
        if rank + 1 in tops or rank - 1 in heads
    ]


@lru_cache
def _rank_role(*facts: bool) -> str:
    names = ("moves", "takes", "is open", "gap", "stock")
    return "turn: rank, " + ", ".join(name for name, true in zip(names, facts, strict=True) if true)
