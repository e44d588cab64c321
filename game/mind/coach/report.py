"""What the coach says of a game. Every figure but the accuracy is a chance of winning."""

from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.mind.purposes import Purpose

NEARLY_AS_GOOD = 0.02  # the most chance that such a line gives up, against the best


class Decision(NamedTuple):
    """All that was done from one new card to the next, or to the end of the game."""

    at: int  # how many actions came before it
    until: int  # and how many had come once it was over
    chance: float  # of winning from there with best play
    loss: float  # the chance given up
    luck: float  # what the new cards then added, or took away
    better: tuple[Move | DealRow, ...] | None  # to play after `at` actions, if there is a loss
    purpose: Purpose | None  # what `better` does that the player's line does not


class Report(NamedTuple):
    """The first chance, plus `luck` and `skill`, is the outcome: 1 for a win, or else 0."""

    accuracy: float  # from 0 to 100
    luck: float
    skill: float  # never above 0
    decisions: list[Decision]

    def as_mapping(self) -> dict[str, object]:
        return self._asdict() | {"decisions": [one._asdict() for one in self.decisions]}
