"""Deals that the ladder's bots have played ahead, so that no race waits for one to think.

`book.jsonl` comes with the site, and `python -m tools.ladder_book` makes it. It holds moves alone:
each race gives them its bot's pace.
"""

import random
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Self

import msgspec

from game.engine.cards import SuitCount
from game.engine.deals import deal
from game.ladder.rungs import levels_at
from game.mind.levels import LEVELS
from game.mind.plans import Plan

PATH = Path(__file__).with_name("book.jsonl")
_DEAL = "+"


class Run(msgspec.Struct, frozen=True):
    """In `moves`, a word is a plan: three hexadecimal digits to a move, and then perhaps a deal."""

    won: bool
    moves: str

    @classmethod
    def of(cls, plans: Iterable[Plan], *, won: bool) -> Self:
        words = (
            "".join(f"{digit:x}" for step in plan.steps for digit in step) + _DEAL * plan.deals
            for plan in plans
        )
        return cls(won, " ".join(words))

    def plans(self) -> list[Plan]:
        return [_plan(word) for word in self.moves.split()]


class PlayedDeal(msgspec.Struct, frozen=True):
    seed: str
    suits: SuitCount
    runs: dict[str, Run] = {}  # by level


def _plan(word: str) -> Plan:
    digits = [int(digit, 16) for digit in word.removesuffix(_DEAL)]
    steps = zip(digits[::3], digits[1::3], digits[2::3], strict=True)
    return Plan(tuple(steps), deals=word.endswith(_DEAL))


@cache
def shipped(suits: int) -> Mapping[str, PlayedDeal]:
    """By seed."""
    deals = msgspec.json.Decoder(PlayedDeal).decode_lines(PATH.read_bytes())
    return {played.seed: played for played in deals if played.suits == suits}


def completed(played: PlayedDeal) -> PlayedDeal:
    """The deal with a run added for each level that its bots need. Only this loads numba."""
    from game.mind.bots import play

    runs = dict(played.runs)
    for level in levels_at(played.suits):
        if level not in runs:
            plans, end = play(deal(played.seed, played.suits), LEVELS[level], random.Random())
            runs[level] = Run.of(plans, won=end.won)
    return PlayedDeal(played.seed, played.suits, runs)
