"""A game's state at any time on its clock, to show it beside a game played at another time."""

from bisect import bisect_right
from math import inf

from game.play.log import Log
from game.play.state import LogState
from game.protocol.play import Status


class Timeline:
    """Replays a log only as far as it is asked. A finished game's end needs no replay at all."""

    def __init__(self, log: Log, *, delayed: bool = False) -> None:
        """A `delayed` race shows earlier positions, which only a replay of the whole log has."""
        self._delayed = delayed
        self._log, self._states, self._times = log, [LogState.opening(log.game)], [0]

    def replay_to(self, clock_ms: float, most_entries: float = inf) -> int:
        """Replay up to that time, and return how many entries were replayed."""
        count = 0
        while count < most_entries and not self._final_by(clock_ms):
            if (next_ms := self._next_entry_ms()) is None or next_ms > clock_ms:
                break
            self._add(self._states[-1].after(self._log.entries[self._states[-1].seq]))
            count += 1
        return count

    def extend(self, state: LogState) -> None:
        """Add the latest state of a game that is still being played."""
        if state.seq > max(self._states[-1].seq, len(self._log.entries)):
            self.replay_to(inf)
            self._add(state)

    def at(self, clock_ms: float) -> LogState:
        self.replay_to(clock_ms)
        return self._final_by(clock_ms) or self._states[bisect_right(self._times, clock_ms) - 1]

    def next_ms(self, clock_ms: int) -> int | None:
        """The time of the game's next entry after `clock_ms`."""
        if self._final_by(clock_ms):
            return None
        self.replay_to(clock_ms)
        index = bisect_right(self._times, clock_ms)
        return self._times[index] if index < len(self._times) else self._next_entry_ms()

    def _final_by(self, clock_ms: float) -> LogState | None:
        final = None if self._delayed else self._log.final
        return final if final and final.clock_ms(final.last_ms) <= clock_ms else None

    def _next_entry_ms(self) -> int | None:
        last, entries = self._states[-1], self._log.entries
        return last.clock_ms(entries[last.seq].at_ms) if last.seq < len(entries) else None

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
        spent = state.seq == len(self._log.entries)
        return state._replace(status=Status.STOPPED if spent else Status.PLAYING)
