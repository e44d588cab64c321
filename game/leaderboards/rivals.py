"""Head to head: who finished ahead of whom, in the races that two players shared.

Each query reads one table by an index. Given joins, PostgreSQL scans every account or every seat.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from game.accounts.models import User
from game.play.models import Result
from game.races.formats.base import having
from game.races.models import Seat

RECENT_RACES = 100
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


class _Finish(NamedTuple):
    race: int
    player: int
    game: int
    place: int


def head_to_head(player: User, rival: User, **among: object) -> HeadToHead:
    """Over all their races, or those of the seats that `among` selects."""
    finishes = _finishes(Seat.objects.filter(player__in=[player, rival], **among))
    return _score(rival, _meetings(player, finishes)[rival.pk])


def recent_rivals(player: User) -> list[HeadToHead]:
    """The accounts met most often in the player's latest races, and the score in those."""
    seats = player.seats.filter(
        having("race__", members_only=False)
    )  # a club's members are private
    races = sorted(finish.race for finish in _finishes(seats))[-RECENT_RACES:]
    meetings = _meetings(player, _finishes(Seat.objects.filter(race__in=races)))
    most_met = sorted(meetings, key=lambda pk: (-len(meetings[pk]), pk))[:_RIVALS_CONSIDERED]
    accounts = User.objects.filter(is_active=True, is_guest=False).only(
        "username", "is_active", "is_guest", "is_bot"
    )
    found = accounts.in_bulk(most_met)
    return [_score(found[pk], meetings[pk]) for pk in most_met if pk in found][:_RIVALS_SHOWN]


def _finishes(seats: QuerySet[Seat]) -> list[_Finish]:
    rows = seats.order_by().values_list("race_id", "player_id", "game_id", "place")
    return [_Finish._make(row) for row in rows if None not in row]


def _meetings(player: User, finishes: list[_Finish]) -> defaultdict[int, list[int]]:
    """For each rival, how many places ahead of them the player finished, race by race."""
    own = {finish.race: finish for finish in finishes if finish.player == player.pk}
    pairs = [(own[f.race], f) for f in finishes if f.race in own and f.player != player.pk]
    games = {finish.game for pair in pairs for finish in pair}
    results = Result.objects.filter(Q(voided=True) | Q(held=True), pk__in=games)
    uncounted = set(results.values_list("pk", flat=True))
    meetings = defaultdict(list)
    for mine, theirs in pairs:
        if uncounted.isdisjoint((mine.game, theirs.game)):
            meetings[theirs.player].append(theirs.place - mine.place)
    return meetings


def _score(rival: User, leads: Iterable[int]) -> HeadToHead:
    signs = [(lead > 0) - (lead < 0) for lead in leads]
    return HeadToHead(rival, signs.count(1), signs.count(0), signs.count(-1))
