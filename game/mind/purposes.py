"""What a line of play is for. The hints and the coach put these into the player's words."""

from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, TypeAlias

from game.engine.cards import ACE, RUN_LENGTH
from game.mind.plans import Plan
from game.mind.tables import RANK, UNKNOWN, Table, after, allows_deal, card_count, turns_a_card

Purpose: TypeAlias = Literal[
    "run",  # takes a run off the table
    "column",  # leaves more columns empty
    "turn",  # turns a card
    "suit",  # builds more in one suit
    "order",  # leaves more cards on one that is a rank higher
    "short",  # turns a card in a column that is nearer to being empty
    "places",  # leaves more ranks open for the next card
    "reach",  # leaves cards less deeply covered
    "ready",  # has none of those merits, but suits the cards that may come next
    "fill",  # fills the empty columns, so that the stock can be dealt
    "deal",  # deals, since no card is worth what turning it would spoil
    "on",  # plays on, where the player stopped or no progress is in sight
]
_OBVIOUS: set[Purpose] = {"run", "column", "turn", "suit"}  # a player sees these as they happen


class Aim(NamedTuple):
    purpose: Purpose
    moves: int  # how many of the plan's actions it takes to get there


class _Merits(NamedTuple):
    """What a player can count on a table. Of each, more is better."""

    cleared: int
    gaps: int
    turning: bool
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
        open_ranks = {column[-1] & RANK for column in table if column} - {ACE, UNKNOWN & RANK}
        cleared = -(card_count(table) // RUN_LENGTH)
        gone = cleared * (RUN_LENGTH - 1)  # a run that has left the table still counts as built
        return cls(
            cleared=cleared,
            gaps=table.count(b""),
            turning=bool(turning),
            in_suit=gone + sum(under == card + 1 for under, card in pairs),
            in_order=gone + sum(under & RANK == (card & RANK) + 1 for under, card in pairs),
            shallowness=-min(turning, default=0),
            places=len(open_ranks) if all(table) else RUN_LENGTH,  # a gap takes any rank
            nearness=-sum(count * (count + 1) for count in layers),
        )


def advantage(better: Table, other: Table) -> Purpose:
    """The most obvious way in which one line's last table is ahead of another's."""
    return next(iter(_leads(better, other)), "ready")


def aim_of(plan: Plan, table: Table) -> Aim:
    """What the plan's first move achieves, if that is obvious, or else what the plan achieves.

    A gain counts from the move after which the plan never gives it up again.
    """
    if not plan.steps:
        return Aim("deal", 1)
    _, *tables = accumulate(plan.steps, after, initial=table)
    gains = [_leads(reached, table) for reached in tables]
    if plan.deals and not allows_deal(table):
        for gained, reached in zip(gains, tables, strict=True):
            if allows_deal(reached):
                gained.insert("run" in gained, "fill")

    def moves_until(purpose: Purpose) -> int:
        lacking = [move for move, gained in enumerate(gains, start=1) if purpose not in gained]
        return max(lacking, default=0) + 1

    aims = [Aim(purpose, moves_until(purpose)) for purpose in gains[-1]]
    at_once = [aim for aim in aims if aim.moves == 1 and aim.purpose in _OBVIOUS]
    return [*at_once, *aims, Aim("ready" if plan.deals else "on", len(plan.steps))][0]


def _leads(better: Table, other: Table) -> list[Purpose]:
    """Every way in which `better` is ahead, the most obvious first."""
    ours, theirs = _Merits.of(better), _Merits.of(other)
    leads: dict[Purpose, bool] = {
        "run": ours.cleared > theirs.cleared,
        "column": ours.gaps > theirs.gaps,
        "turn": ours.turning > theirs.turning,
        "suit": ours.in_suit > theirs.in_suit,
        "order": ours.in_order > theirs.in_order,
        "short": ours.turning and ours.shallowness > theirs.shallowness,
        # Only a turned card can use the open ranks: a deal covers them.
        "places": ours.turning and ours.places > theirs.places,
        "reach": ours.nearness > theirs.nearness,
    }
    return [purpose for purpose, ahead in leads.items() if ahead]
