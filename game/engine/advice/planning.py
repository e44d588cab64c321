"""What to do up to the next new card: a plan ends by turning one or by dealing."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.engine.advice import judgement
from game.engine.advice.lookahead import Line, explore
from game.engine.advice.sight import Step, Table, after, allows_deal, card_count, steps


class Plan(NamedTuple):
    cost: int
    steps: tuple[Step, ...]
    deals: bool = False

    def actions(self) -> list[Move | DealRow]:
        return [*(Move(*step) for step in self.steps), *([DealRow()] if self.deals else [])]


def plans(table: Table, deals_left: int, effort: int, avoiding: Iterable[Table] = ()) -> list[Plan]:
    """The plans worth playing among the first `effort` lines, best first."""
    start = Line.start(table)
    lines = list(islice(explore(table, avoiding), effort))
    found = [Plan(line.cost, line.steps) for line in lines if line.turns]
    quiet = [start, *(line for line in lines if not line.turns)]
    if deals_left:
        ready = [line for line in quiet if allows_deal(line.table)]
        ready += [_fill_gaps(start), _fill_gaps(min(quiet))]
        best = min(ready)
        if best.turns:
            found.append(Plan(best.cost, best.steps))
        else:
            found.append(Plan(best.cost + judgement.DEAL, best.steps, deals=True))
    elif not found:
        cards = card_count(table)
        found = [Plan(line.cost, line.steps) for line in quiet if card_count(line.table) < cards]
        found = found or [Plan(line.cost, line.steps) for line in quiet if line.cost < start.cost]
    return sorted(found)


def _fill_gaps(line: Line) -> Line:
    """The stock deals only onto ten columns, so spend the cards that cost least."""
    while not (line.turns or allows_deal(line.table)):
        table = line.table
        line = min(line.then(s, after(table, s)) for s in steps(table) if not table[s[2]])
    return line
