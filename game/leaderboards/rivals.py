"""Head to head: who finished ahead of whom, in the races that two players shared.

The queries avoid joins between seats and accounts, for which PostgreSQL would scan a whole table.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.accounts.models import NAMING_COLUMNS, User
from game.internals.prepared import prepared
from game.play.models import Result
from game.races.formats.base import having
from game.races.models import Seat

RECENT_RACES = 100
_PLACED = Q(player__isnull=False, game__isnull=False, place__isnull=False)
_RIVALS_SHOWN = 5
_RIVALS_CONSIDERED = 50  # since some will turn out to be guests, or banned


class HeadToHead(NamedTuple):
    rival: User
    ahead: int
    level: int
    behind: int

    @property
    def races(self) -> int:
        return self.ahead + self.level + self.behind


_Finish: TypeAlias = tuple[int, int, int]  # a seat's race, player and place


def head_to_head(player: User, rival: User, **among: object) -> HeadToHead:
    """Over all their races, or over the seats that the lookups in `among` select."""
    if among:
        finishes = list(_counted(_seats_together(player.pk, rival.pk).filter(**among)))
    else:
        finishes = _finishes_together(player.pk, rival.pk)
    return _score(rival, _leads(player, finishes)[rival.pk])


def recent_rivals(player: User) -> list[HeadToHead]:
    """The accounts met most often in the player's latest races, and the score in those."""
    leads = _leads(player, _recent_finishes(player.pk))
    most_met = sorted(leads, key=lambda pk: (-len(leads[pk]), pk))[:_RIVALS_CONSIDERED]
    listed = set(_accounts_among(most_met))
    shown = [pk for pk in most_met if pk in listed][:_RIVALS_SHOWN]
    rivals = {rival.pk: rival for rival in _players(shown)}
    return [_score(rivals[pk], leads[pk]) for pk in shown if pk in rivals]


def _leads(player: User, finishes: list[_Finish]) -> defaultdict[int, list[int]]:
    """For each rival, how many places ahead of them the player finished, race by race."""
    own_pk = player.pk
    own_places = {race: place for race, racer, place in finishes if racer == own_pk}
    leads = defaultdict(list)
    for race, racer, place in finishes:
        if racer != own_pk and race in own_places:
            leads[racer].append(place - own_places[race])
    return leads


def _score(rival: User, leads: Iterable[int]) -> HeadToHead:
    signs = [(lead > 0) - (lead < 0) for lead in leads]
    return HeadToHead(rival, signs.count(1), signs.count(0), signs.count(-1))


def _counted(seats: QuerySet[Seat]) -> QuerySet[Seat, Any]:
    """The seats that have a place, and whose result is neither voided nor held."""
    uncounted = Result.objects.filter(Q(voided=True) | Q(held=True), pk=OuterRef("game"))
    placed = seats.filter(_PLACED, ~Exists(uncounted))
    return placed.order_by().values_list("race", "player", "place")


def _seats_together(player: int, rival: int) -> QuerySet[Seat]:
    rival_there = Exists(Seat.objects.filter(race=OuterRef("race"), player=rival))
    shared = Seat.objects.filter(rival_there, player=player).values("race")
    return Seat.objects.filter(Q(player=player) | Q(player=rival), race__in=shared)


@prepared
def _finishes_together(player: int, rival: int) -> QuerySet[Seat, _Finish]:
    return _counted(_seats_together(player, rival))


@prepared
def _recent_finishes(player: int) -> QuerySet[Seat, _Finish]:
    """A club's races are left out, since they would tell who its members are."""
    own = Seat.objects.filter(_PLACED, having("race__", members_only=False), player=player)
    return _counted(Seat.objects.filter(race__in=own.order_by("-pk").values("race")[:RECENT_RACES]))


@prepared
def _accounts_among(players: Collection[int]) -> QuerySet[User, int]:
    accounts = User.objects.filter(pk__in=players, is_active=True, is_guest=False)
    return accounts.values_list("pk", flat=True)


@prepared
def _players(pks: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=pks).only(*NAMING_COLUMNS)
