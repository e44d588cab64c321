"""A game by its own clock, to show it on someone else's."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from math import inf

from game.play import log
from game.play.models import Game
from game.play.state import Line, LogState
from game.protocol.play import Status


class Timeline:
    """Replays a log only as far as it is asked, so a racer who starts costs no replay at all."""

    def __init__(self, game: Game, lines: Iterable[Line] | None = None) -> None:
        """The log is read, unless its `lines` are given."""
        self._states, self._times = [LogState.opening(game)], [0]
        self._unplayed = deque(log.lines_of(game) if lines is None else lines)

    def replay_to(self, clock_ms: float, most_lines: float = inf) -> int:
        """Returns how many lines that took."""
        count = 0
        while self._unplayed and count < most_lines and self._next_line_ms() <= clock_ms:
            self._add(self._states[-1].after(self._unplayed.popleft()))
            count += 1
        return count

    def extend(self, state: LogState) -> None:
        """For a game that is still going."""
        if state.seq > self._states[-1].seq + len(self._unplayed):
            self.replay_to(inf)
            self._add(state)

    def at(self, clock_ms: float) -> LogState:
        self.replay_to(clock_ms)
        return self._states[bisect_right(self._times, clock_ms) - 1]

    def next_ms(self, clock_ms: int) -> int | None:
        """When it next does something."""
        self.replay_to(clock_ms)
        index = bisect_right(self._times, clock_ms)
        if index < len(self._times):
            return self._times[index]
        return self._next_line_ms() if self._unplayed else None

    def _next_line_ms(self) -> int:
        return self._states[-1].clock_ms(self._unplayed[0].at_ms)

    def _add(self, state: LogState) -> None:
        self._states.append(state)
        self._times.append(state.clock_ms(state.last_ms))


class Ghost(Timeline):
    """A finished game, played again on a race's clock."""

    def at(self, clock_ms: float) -> LogState:
        state = super().at(clock_ms)
        if state.over:
            return state
        # Its pauses take no time on the clock, and a game ended from outside just stops.
        spent = state is self._states[-1] and not self._unplayed
        return state._replace(status=Status.STOPPED if spent else Status.PLAYING)
