"""Hints: the first action of each good plan, and then the rest of the plan that was taken up."""

from collections import OrderedDict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.plans import Plan
from game.mind.purposes import Purpose, aim_of
from game.mind.tables import Table, after, see, unseen_faces

_MOST_HINTS = 5
_LOOK_BACK = 100  # moves
_REMEMBERED = 5000  # tables, of all games

_Position: TypeAlias = tuple[Table, bytes]  # the table, and the faces still to come

# A search from the middle of a plan may not find the plan's end again, and the hints would then go
# round in circles. So the rest of the plan is remembered for each table on its way.
_advised: OrderedDict[_Position, list[Plan]] = OrderedDict()


class Hint(NamedTuple):
    action: Move | DealRow
    purpose: Purpose
    moves: int = 1  # how many it takes to achieve the purpose, counting this one


def hints(game: Playthrough) -> list[Move | DealRow]:
    """Best first, and empty if nothing helps. Following the first never repeats a position."""
    return [hint.action for hint in explained_hints(game)]


def explained_hints(game: Playthrough) -> list[Hint]:
    """The `hints`, each with what it is for."""
    table, unseen = see(game.board), unseen_faces(game.board)
    advice = (
        _other_plan_begun(game, unseen)
        or _advised.get((table, unseen))
        or _advise(game.board, set(_left_by_hints(game, unseen)))
    )
    if advice:
        for done, on_the_way in enumerate(_tables(table, advice[0])):
            rest = advice[0]._replace(steps=advice[0].steps[done:])
            if rest.actions():
                _remember((on_the_way, unseen), [rest] if done else advice)
    return [Hint(plan.actions()[0], *aim_of(plan, table)) for plan in advice]


def _other_plan_begun(game: Playthrough, unseen: bytes) -> list[Plan]:
    """If the player took a hint other than the first, the rest of that hint's plan."""
    if game.done is None:
        return []
    return [
        plan._replace(steps=plan.steps[1:])
        for plan in _advised.get((see(game.done.before), unseen), [])[1:]
        if plan.actions()[0] == game.done.action and plan.actions()[1:]
    ]


def _advise(board: Board, avoiding: set[Table]) -> list[Plan]:
    """The best plan for each of a few first actions."""
    from game.mind.hint_search import best_plans  # only a process that gives hints loads numpy

    table = see(board)
    by_first_action: dict[Move | DealRow, Plan] = {}
    for plan in _turning_before_dealing(best_plans(board, avoiding)):
        if avoiding.isdisjoint(_tables(table, plan)):
            by_first_action.setdefault(plan.actions()[0], plan)
    return list(by_first_action.values())[:_MOST_HINTS]


def _turning_before_dealing(ranked: list[Plan]) -> list[Plan]:
    """The network may deal while one move would turn a card. To a player that looks like a bug."""
    turns = [plan for plan in ranked if len(plan.steps) == 1 and not plan.deals]
    return [*turns[:1], *ranked] if ranked and not ranked[0].steps else ranked


def _tables(table: Table, plan: Plan) -> Iterator[Table]:
    return accumulate(plan.steps, after, initial=table)


def _left_by_hints(game: Playthrough, unseen: bytes) -> Iterator[Table]:
    """The tables that the player has just left by following hints. Going back to one would loop."""
    done = game.done
    for _ in range(_LOOK_BACK):
        if done is None:
            return
        advice = _advised.get((table := see(done.before), unseen))
        if not advice or advice[0].actions()[0] != done.action:
            return
        yield table
        done = done.earlier


def _remember(position: _Position, advice: list[Plan]) -> None:
    _advised[position] = advice
    _advised.move_to_end(position)
    if len(_advised) > _REMEMBERED:
        _advised.popitem(last=False)
