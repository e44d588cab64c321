"""Which of a player's games are held, and why."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

import msgspec

from game.screening.evidence import Evidence
from game.screening.foreknowledge import THRESHOLD, Stretch, best_stretches


class Reason(StrEnum):
    PACE = "pace"
    FOREKNOWLEDGE = "foreknowledge"
    PROGRAM = "program"


class Verdict(msgspec.Struct, frozen=True):
    reasons: tuple[Reason, ...]  # none unless the game is held
    power: float  # of ten: what the game's odds counted for
    stretch: Stretch | None  # the games that together hold this one for foreknowledge


def judge(games: Sequence[Evidence]) -> list[Verdict]:
    """A verdict for each of one player's games. A later game can hold an earlier one.

    Give the games in the order in which they began, and leave none out for how it went: a list of
    wins alone, or of clean games alone, is luckier than chance.
    """
    powers = list(_counted_powers(games))
    holding: dict[int, Stretch] = {}
    for stretch in best_stretches(powers):
        if stretch.power >= THRESHOLD:
            for place in range(stretch.first, stretch.last + 1):
                if powers[place] > 0:
                    holding.setdefault(place, stretch)
    return [
        Verdict(_reasons(game, place in holding), powers[place], holding.get(place))
        for place, game in enumerate(games)
    ]


def _counted_powers(games: Sequence[Evidence]) -> Iterator[float]:
    met = set()
    for game in games:
        if game.odds is None or game.deal in met:
            yield 0.0
        elif game.clean and game.program is None:  # our programs see no hidden card
            yield game.odds.power
        else:
            # Players undo when a card is bad. To drop such games would leave the lucky ones.
            yield min(game.odds.power, 0.0)
        met.add(game.deal)


def _reasons(game: Evidence, knew_the_cards: bool) -> tuple[Reason, ...]:
    found = {
        Reason.PACE: game.sprint is not None,
        Reason.FOREKNOWLEDGE: knew_the_cards,
        Reason.PROGRAM: game.clean and game.program is not None,
    }
    return tuple(reason for reason, holds in found.items() if holds)
