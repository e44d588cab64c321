"""Where the site's puzzles come from: the book, and then the worker."""

import random
import time
from collections.abc import Iterable, Iterator
from operator import attrgetter

import msgspec

from game.mind.puzzles import book, puzzle
from game.puzzles.models import Puzzle

CAP = 5000
REST_SECONDS = 30  # after each find, so that a new site does not spend its first hours on this
_FIRST_SIGMA = 150


def store(found: Iterable[puzzle.Puzzle]) -> None:
    """Puzzles that are already stored stay as they are."""
    rows = (
        Puzzle(key=one.key, mu=_first_rating(one), sigma=_FIRST_SIGMA, **msgspec.to_builtins(one))
        for one in found
    )
    Puzzle.objects.bulk_create(sorted(rows, key=attrgetter("key")), ignore_conflicts=True)


def store_book() -> None:
    """Called on first use rather than in a migration, since a release may bring a new book."""
    shipped = book.shipped()
    if not Puzzle.objects.filter(key=shipped[-1].key).exists():
        store(shipped)


def _first_rating(found: puzzle.Puzzle) -> int:
    """A guess, until players correct it."""
    return 1000 + 90 * found.moves + 30 * found.suits


class Miner:
    """The worker's idle job. Each call looks at one position, so that no task waits for long."""

    def __init__(self) -> None:
        self._chance = random.Random()
        self._search: Iterator[puzzle.Puzzle | None] | None = None
        self._rests_until = 0.0

    def __call__(self) -> bool:
        """False if there is nothing to do for now."""
        from game.mind.puzzles import mining  # a web process has no use for numba

        if time.monotonic() < self._rests_until:
            return False
        if self._search is None:
            if Puzzle.objects.count() >= CAP:
                return self._rest()
            self._search = mining.attempts(mining.any_kind(self._chance), self._chance)
        if found := next(self._search):
            self._rest()
            store([found])
        return not found

    def _rest(self) -> bool:
        self._search, self._rests_until = None, time.monotonic() + REST_SECONDS
        return False
