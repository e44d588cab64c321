"""What one race does to its racers' ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from openskill.models import PlackettLuce

# On the table, provisional ratings come after all the established ones.
_PROVISIONAL_OFFSET = 10**6


class Skill(NamedTuple):
    mu: float = 1500
    sigma: float = 240


class Racer(NamedTuple):
    forfeited: bool
    place: int
    skill: Skill


_MODEL = PlackettLuce(mu=Skill().mu, sigma=Skill().sigma, beta=120, tau=8)


def rate(racers: Sequence[Racer]) -> list[Skill]:
    """Each racer's skill after the race.

    The model mishandles ties (it pays third place more than two tied winners), so it is never
    given one. A tied racer gets the mean of leading and of trailing those they tied with, and
    one who forfeited is rated as last of all, whoever else did.
    """
    field = sorted(racers)

    @cache
    def outcome(order: tuple[Skill, ...]) -> list[Skill]:
        teams = [[_MODEL.rating(*skill)] for skill in order]
        return [Skill(team[0].mu, team[0].sigma) for team in _MODEL.rate(teams)]

    def finishing_at(racer: Racer, index: int) -> Skill:
        order = [other.skill for other in field]
        order.insert(index, order.pop(field.index(racer)))
        return outcome(tuple(order))[index]

    def after(racer: Racer) -> Skill:
        if racer.forfeited:
            return finishing_at(racer, len(field) - 1)
        tied = [index for index, other in enumerate(field) if other[:2] == racer[:2]]
        best, worst = finishing_at(racer, tied[0]), finishing_at(racer, tied[-1])
        return Skill((best.mu + worst.mu) / 2, (best.sigma + worst.sigma) / 2)

    return [after(racer) for racer in racers]


def rating_value(mu: float, *, provisional: bool) -> int:
    """A rating as a `Standing.value`."""
    return _PROVISIONAL_OFFSET * provisional - round(mu)


def rating_from(value: int) -> tuple[int, bool]:
    """The rating that a value stands for, and whether it is provisional."""
    provisional = value > _PROVISIONAL_OFFSET // 2
    return _PROVISIONAL_OFFSET * provisional - value, provisional
