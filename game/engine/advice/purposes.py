"""What a line of play is for. The hints and the coach put these into the player's words."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from game.engine.advice.sight import RANK, UNKNOWN, Step, Table, after, card_count, turns_a_card
from game.engine.cards import ACE

Purpose: TypeAlias = Literal[
    "run",  # takes a run off the table
    "column",  # leaves more columns empty
    "turn",  # turns a card
    "suit",  # builds more in one suit
    "order",  # leaves fewer cards on others that they do not follow
    "short",  # turns a card in a column that is nearer to being empty
    "places",  # leaves more ranks open for the next card
    "reach",  # leaves cards less deeply covered
    "ready",  # has none of those merits, but suits the cards that may come next
    "fill",  # fills the empty columns, so that the stock can be dealt
    "deal",  # deals, since no card is worth what turning it would spoil
    "on",  # plays on, where the player stopped
]


class _Merits(NamedTuple):
    """What a player can count on a table. Of each, more is better."""

    cleared: int
    gaps: int
    turning: int
    in_suit: int
    in_order: int
    shallowness: int  # of the column that turns a card
    places: int
    nearness: int

    @classmethod
    def of(cls, table: Table) -> "_Merits":
        pairs = [pair for column in table for pair in pairwise(column) if UNKNOWN not in pair]
        turning = [len(column) for column in table if turns_a_card(column)]
        layers = [sum(under != card + 1 for under, card in pairwise(one)) for one in table]
        return cls(
            cleared=-card_count(table),
            gaps=table.count(b""),
            turning=len(turning),
            in_suit=sum(under == card + 1 for under, card in pairs),
            in_order=-sum(under & RANK != (card & RANK) + 1 for under, card in pairs),
            shallowness=-min(turning, default=0),
            places=len({column[-1] & RANK for column in table if column} - {ACE, UNKNOWN & RANK}),
            nearness=-sum(count * (count + 1) for count in layers),
        )


def advantage(better: Table, other: Table) -> Purpose:
    """The plainest way in which one line's last table is ahead of another's."""
    ours, theirs = _Merits.of(better), _Merits.of(other)
    leads: dict[Purpose, bool] = {
        "run": ours.cleared > theirs.cleared,
        "column": ours.gaps > theirs.gaps,
        "turn": ours.turning > theirs.turning,
        "suit": ours.in_suit > theirs.in_suit,
        "order": ours.in_order > theirs.in_order,
        "short": bool(ours.turning) and ours.shallowness > theirs.shallowness,
        "places": ours.places > theirs.places,
        "reach": ours.nearness > theirs.nearness,
    }
    return next((purpose for purpose, ahead in leads.items() if ahead), "ready")


def purpose_of(steps: Sequence[Step], table: Table) -> Purpose:
    """Of a plan's first move: what it does itself if that is plain, or else what it leads to."""
    if not steps:
        return "deal"
    at_once = advantage(after(table, steps[0]), table)
    if at_once in {"run", "turn"}:
        return at_once
    ending = reduce(after, steps, table)
    in_the_end = advantage(ending, table)
    if at_once == "suit" or in_the_end in {"run", "column", "turn"}:
        return at_once if at_once == "suit" else in_the_end
    return "fill" if all(not table[target] for _, _, target in steps) else in_the_end
