"""Why one line is better than another, in the very cards and columns of their two tables."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise, takewhile

import msgspec

from game.engine.cards import ACE, KING, SUITS, Card
from game.mind.purposes import Purpose, advantage
from game.mind.tables import RANK, SUIT_STRIDE, UNKNOWN, Table, turns_a_card


class LessonReason(msgspec.Struct, frozen=True):
    """Where a column or a count is given for both lines, the better line's is first."""

    purpose: Purpose
    cards: tuple[str, ...] = ()
    columns: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()


def reason_for(better: Table, played: Table, purpose: Purpose | None) -> LessonReason:
    """Both tables are as they stand before a new card shows. `purpose` is the coach's."""
    if purpose == "on":
        return LessonReason(purpose)
    if purpose == "deal":
        return LessonReason(purpose, columns=_turning(played))
    describe = _DESCRIBERS.get(advantage(better, played))
    return (describe and describe(better, played)) or LessonReason("ready")


def _names(*faces: int) -> tuple[str, ...]:
    return tuple(str(Card(face & RANK, SUITS[face // SUIT_STRIDE])) for face in faces)


def _turning(table: Table) -> tuple[int, ...]:
    """The shortest column that turns a card, if any does."""
    turning = [index for index, column in enumerate(table) if turns_a_card(column)]
    return tuple(sorted(turning, key=lambda index: len(table[index]))[:1])


def _pairs(table: Table) -> list[tuple[int, int]]:
    """Each face-up card that lies on another, after that other."""
    return [pair for column in table for pair in pairwise(column) if UNKNOWN not in pair]


def _column_with(pair: tuple[int, int], better: Table, played: Table) -> tuple[int]:
    """Where the better line has a pair that the play has not. Its twin may be elsewhere."""
    gained = [
        ours.count(bytes(pair)) - theirs.count(bytes(pair))
        for ours, theirs in zip(better, played, strict=True)
    ]
    return (gained.index(max(gained)),)


def _run(better: Table, played: Table) -> LessonReason:
    gone = Counter(b"".join(played)) - Counter(b"".join(better))
    return LessonReason("run", _names(next(face for face in gone if face & RANK == KING)))


def _column(better: Table, played: Table) -> LessonReason:
    spared = next(index for index, column in enumerate(better) if played[index] and not column)
    return LessonReason("column", columns=(spared,))


def _turn(better: Table, played: Table) -> LessonReason:
    return LessonReason("turn", columns=_turning(better))


def _suit(better: Table, played: Table) -> LessonReason:
    ours, theirs = (
        Counter((under, card) for under, card in _pairs(table) if under == card + 1)
        for table in (better, played)
    )
    under, card = pair = next(iter(ours - theirs))
    counts = ours.total(), theirs.total()
    return LessonReason("suit", _names(card, under), _column_with(pair, better, played), counts)


def _order(better: Table, played: Table) -> LessonReason:
    def in_order(table: Table) -> Iterable[tuple[int, int]]:
        return [(under, card) for under, card in _pairs(table) if under & RANK == (card & RANK) + 1]

    more = Counter(card for _, card in in_order(better))
    more.subtract(card for _, card in in_order(played))
    new = Counter(in_order(better)) - Counter(in_order(played))
    under, card = pair = next(pair for pair in new if more[pair[1]] > 0)
    return LessonReason("order", _names(card, under), _column_with(pair, better, played))


def _short(better: Table, played: Table) -> LessonReason:
    [ours], [theirs] = _turning(better), _turning(played)
    hidden = len(better[ours]), len(played[theirs])
    return LessonReason("short", columns=(ours, theirs), counts=hidden)


def _places(better: Table, played: Table) -> LessonReason | None:
    taken = {column[-1] & RANK for column in played if column} | {ACE, UNKNOWN & RANK}
    for index, column in enumerate(better):
        if column and column[-1] & RANK not in taken:
            return LessonReason("places", _names(column[-1]), (index,))
    return None


def _reach(better: Table, played: Table) -> LessonReason | None:
    """The card that lies in the same place on both tables, and is buried most by the play."""
    buried = []
    for index, (ours, theirs) in enumerate(zip(better, played, strict=True)):
        same = len(
            list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False)))
        )
        if same and ours[same - 1] != UNKNOWN and len(theirs) > len(ours):
            counts = len(ours) - same, len(theirs) - same
            buried.append(LessonReason("reach", _names(ours[same - 1]), (index,), counts))
    return max(buried, key=lambda one: one.counts[1] - one.counts[0], default=None)


_DESCRIBERS: dict[Purpose, Callable[[Table, Table], LessonReason | None]] = {
    "run": _run,
    "column": _column,
    "turn": _turn,
    "suit": _suit,
    "order": _order,
    "short": _short,
    "places": _places,
    "reach": _reach,
}
