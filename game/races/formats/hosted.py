"""A room that a player opens, invites others to, and starts."""

from datetime import datetime
from typing import ClassVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from game.races import attendance
from game.races.formats.base import Search, having
from game.races.formats.live import Live
from game.races.lifecycle import HOST_ABSENCE
from game.races.models import Race, Seat, live_lobbies, seats_in


def _host_unseen_since(moment: datetime) -> QuerySet[Race]:
    """Lobbies with no host, or whose host has been away while someone else was there."""
    away = Seat.objects.filter(
        Q(seen_at__lt=moment) & Q(seen_at__lt=F("race__visited_at") - HOST_ABSENCE),
        race=OuterRef("pk"),
        player=OuterRef("host"),
    )
    away_unseated = Q(host_seen_at__lt=moment) & Q(host_seen_at__lt=F("visited_at") - HOST_ABSENCE)
    hostless = Q(host=None) & having(needs_host=True)
    return live_lobbies().filter(hostless | away_unseated | Exists(away))


class Hosted(Live):
    name = "hosted"
    needs_host = True
    most_open: ClassVar[int | None] = 5
    searches = (*Live.searches, Search(HOST_ABSENCE, _host_unseen_since))

    def gather(self, race: Race) -> None:
        seats = [seat for seat in seats_in(race.pk) if seat.player_id]
        hosted_without_seat = race.host_id and race.host_seen_at
        expired = self.expire_if_deserted(race, anyone_left=bool(seats or hosted_without_seat))
        if seats and not expired:
            _replace_absent_host(race, seats)


def _replace_absent_host(race: Race, seats: list[Seat]) -> None:
    """A host who keeps others waiting is replaced until they return, and keeps their seat."""
    seated = (seat.seen_at for seat in seats if seat.player_id == race.host_id)
    seen_at = next(seated, race.host_seen_at if race.host_id else None)
    if seen_at is None or seen_at < race.visited_at - HOST_ABSENCE:
        if seen_at and not race.away_host_id:
            race.away_host_id = race.host_id
        race.host_seen_at = None
        connected = attendance.count(race).seats
        race.host_id = max(seats, key=lambda seat: (seat.pk in connected, seat.seen_at)).player_id
        # Forget visits by players who have left, or the sweep would keep finding this room.
        race.visited_at = min(race.visited_at, max(seat.seen_at for seat in seats))
