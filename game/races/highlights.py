"""The highlights under a podium: first run, best comeback and closest finish."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.play.state import LogState
from game.protocol.play import Status
from game.protocol.races import Feat, Highlight

CLOSE_FINISH_MS = 10_000


class Contender(NamedTuple):
    """A racer who moved, and whose result was not voided."""

    mark: int
    place: int
    state: LogState


def of_race(contenders: Sequence[Contender], round_number: int) -> list[Highlight]:
    """`contenders` come leader first."""
    finders = {
        Feat.FIRST_RUN: _first_run,
        Feat.COMEBACK: _best_comeback,
        Feat.CLOSE_FINISH: _closest_finish,
    }
    return [
        Highlight(feat, round_number, *found)
        for feat, find in finders.items()
        if len(contenders) > 1 and (found := find(contenders))
    ]


def of_match(of_rounds: Iterable[Highlight]) -> list[Highlight]:
    """The best of each kind, and the earliest of equals."""

    def merit(one: Highlight) -> tuple[int, int]:
        return one.figure if one.feat is Feat.COMEBACK else -one.figure, -one.round

    best = {one.feat: one for one in sorted(of_rounds, key=merit)}
    return [best[feat] for feat in Feat if feat in best]


_Found = tuple[list[int], int] | None  # a highlight's marks and figure


def _first_run(contenders: Sequence[Contender]) -> _Found:
    times = {
        one.mark: next(step.at_ms for step in one.state.milestones if step.runs)
        for one in contenders
        if one.state.best.runs
    }
    soonest = min(times.values(), default=0)
    marks = [mark for mark, at_ms in times.items() if at_ms == soonest]
    return (marks, soonest) if len(marks) == 1 else None


def _best_comeback(contenders: Sequence[Contender]) -> _Found:
    """Who passed the most rivals after half the winner's time, or half the race if none won."""
    leader = contenders[0].state
    last_ms = max(one.state.best_ms for one in contenders)
    halfway_ms = (leader.best_ms if leader.status is Status.WON else last_ms) // 2
    stayed = [one for one in contenders if one.state.status is not Status.FORFEITED]
    field = [(one, _reached_by(one.state, halfway_ms)) for one in stayed]
    comebacks: list[tuple[list[int], int]] = []
    for racer, own in field:
        passed = sum(had > own and rival.place > racer.place for rival, had in field)
        passed_by = sum(had <= own and rival.place < racer.place for rival, had in field)
        if passed > passed_by:
            comebacks.append(([racer.mark], passed))
    return max(comebacks, key=lambda comeback: comeback[1], default=None)


def _reached_by(state: LogState, at_ms: int) -> tuple[int, int]:
    steps = (step for step in state.milestones if step.at_ms <= at_ms)
    return max(((step.runs, step.turned) for step in steps), default=(0, 0))


def _closest_finish(contenders: Sequence[Contender]) -> _Found:
    finishers = [one for one in contenders if one.state.status is Status.WON]
    gaps = [
        ([ahead.mark, behind.mark], gap_ms)
        for ahead, behind in pairwise(finishers)
        if (gap_ms := behind.state.best_ms - ahead.state.best_ms) <= CLOSE_FINISH_MS
    ]
    return min(gaps, key=lambda gap: gap[1], default=None)
