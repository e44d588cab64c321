"""Head to head: who finished ahead of whom, in the races that two players shared."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.accounts.models import User
from game.races.models import Seat

RECENT_RACES = 100
_RIVALS_SHOWN = 5
_PLACED = {"place__isnull": False, "game__result__voided": False}


class HeadToHead(NamedTuple):
    rival: User
    ahead: int
    level: int
    behind: int

    @property
    def races(self) -> int:
        return self.ahead + self.level + self.behind


def head_to_head(player: User, rival: User) -> HeadToHead:
    """Over all their races."""
    shared = Seat.objects.filter(
        player=player,
        race__seats__player=rival,
        race__seats__game__result__voided=False,
        **_PLACED,
    )
    return _score(rival, list(shared.values_list("place", "race__seats__place")))


def recent_rivals(player: User) -> list[HeadToHead]:
    """The accounts met most often in the player's latest races, and the score in those."""
    seats = Seat.objects.filter(player=player, **_PLACED).order_by("-pk")
    own = dict(seats.values_list("race_id", "place")[:RECENT_RACES])
    others = Seat.objects.filter(
        race__in=own, player__is_active=True, player__is_guest=False, **_PLACED
    )
    meetings = defaultdict(list)
    for race, rival, place in others.values_list("race_id", "player_id", "place"):
        if rival != player.pk:
            meetings[rival].append((own[race], place))
    most_met = sorted(meetings, key=lambda pk: (-len(meetings[pk]), pk))[:_RIVALS_SHOWN]
    rivals = User.objects.in_bulk(most_met)
    return [_score(rivals[pk], meetings[pk]) for pk in most_met if pk in rivals]


def _score(rival: User, places: Sequence[tuple[Any, Any]]) -> HeadToHead:
    ahead = sum(own < theirs for own, theirs in places)
    behind = sum(own > theirs for own, theirs in places)
    return HeadToHead(rival, ahead, len(places) - ahead - behind, behind)
