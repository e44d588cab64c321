"""From a coach's report to its lessons, its drills and its figures for statistics.

Hints search less than the coach, and forget undone cards. So a decision in which the player asked
for one is never held against them.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

import msgspec

from game.engine.actions import Action
from game.engine.playthrough import Playthrough
from game.mind.coach.lessons import Lesson, lessons_from, states_of
from game.mind.coach.report import Decision
from game.mind.coach.stretches import final_line
from game.play import log
from game.play.models import Game
from game.protocol.pages import Coaching, Teaching
from game.protocol.play import Hint


class CoachedGame:
    def __init__(self, game: Game, coaching: Coaching) -> None:
        self.game, self._actions = game, list[Action]()
        self._hints: list[int] = []  # how many actions came before each
        for _, event, _ in log.entries_of(game):
            if isinstance(event, Action):
                self._actions.append(event)
            elif isinstance(event, Hint):
                self._hints.append(len(self._actions))
        self._decisions = [Decision(*msgspec.structs.astuple(one)) for one in coaching.decisions]

    @cached_property
    def states(self) -> list[Playthrough]:
        return states_of(self.game.opening(), self._actions)

    @cached_property
    def lessons(self) -> list[Lesson]:
        """Stopping is a lesson only if the player chose to."""
        own = (one for one in self._own if self.game.given_up or one.until > one.at)
        return lessons_from(self.states, self._actions, own)

    def teaching(self) -> Teaching:
        line = final_line(self.states[-1])
        hinted = filter(self._had_hint, self._decisions)
        standing = (one for one in hinted if self.states[one.until].board.columns in line)
        return Teaching(self.lessons, sum(one.loss for one in standing))

    def costs(self) -> dict[str, float]:
        """The chance given up in play, by what the better line would have done."""
        costs: dict[str, float] = defaultdict(float)
        for one in self._own:
            if one.purpose and one.until > one.at:
                costs[one.purpose] += one.loss
        return {purpose: round(cost, 4) for purpose, cost in costs.items()}

    @property
    def _own(self) -> list[Decision]:
        return [one for one in self._decisions if not self._had_hint(one)]

    def _had_hint(self, decision: Decision) -> bool:
        return bisect_left(self._hints, decision.at) < bisect_left(self._hints, decision.until)
