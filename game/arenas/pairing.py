"""Who races whom next. It knows no database."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

ARRIVAL_SECONDS = 1  # in which a hidden page that has just connected says so
REST_SECONDS = 5  # in which to see a duel's result, and the standings
# While others are in their duels, two who have just met wait this long for one of them.
REMATCH_SECONDS = 8
STAND_IN_SECONDS = 20


class Free(NamedTuple):
    """An entrant who is there, is not paused, and has no duel."""

    entrant: int
    place: int
    waited: float  # seconds
    last_rival: int | None = None
    resting: bool = False

    def just_met(self, other: "Free") -> bool:
        return self.last_rival == other.entrant or other.last_rival == self.entrant


Pair: TypeAlias = tuple[Free, Free]


class Draw(NamedTuple):
    pairs: list[Pair]
    for_stand_ins: list[Free]


def draw(free: Sequence[Free], *, others_playing: bool, most_pairs: int) -> Draw:
    """Whoever has waited longest chooses first, and gets the nearest in the standings."""
    queue = sorted(
        (one for one in free if not one.resting), key=lambda one: (-one.waited, one.place)
    )
    pairs: list[Pair] = []
    left: list[Free] = []
    while queue and len(pairs) < most_pairs:
        first = queue.pop(0)
        if rivals := [one for one in queue if not first.just_met(one)]:
            rival = min(rivals, key=lambda one: abs(one.place - first.place))
            queue.remove(rival)
            pairs.append((first, rival))
        else:
            left.append(first)
    if queue:  # the next draw goes on from here
        return Draw(pairs, [])
    while len(left) > 1:  # any two of these have just met
        one, other = left[:2]
        patience = REMATCH_SECONDS if others_playing else 0
        if exchange := min(_exchanges(one, other, pairs), key=_distance, default=None):
            broken, *made = exchange
            pairs = [*(pair for pair in pairs if pair is not broken), *made]
        elif one.waited >= patience and not any(third.resting for third in free):
            pairs.append((one, other))
        else:
            break
        del left[:2]
    return Draw(pairs, [one for one in left if one.waited >= STAND_IN_SECONDS])


def _exchanges(one: Free, other: Free, pairs: list[Pair]) -> Iterator[tuple[Pair, Pair, Pair]]:
    """Each way to avoid a rematch by splitting another pair: that pair, and the two new ones."""
    for pair in pairs:
        for first, second in (pair, pair[::-1]):
            if not (one.just_met(first) or other.just_met(second)):
                yield pair, (one, first), (other, second)


def _distance(exchange: tuple[Pair, Pair, Pair]) -> int:
    return sum(abs(one.place - other.place) for one, other in exchange[1:])
