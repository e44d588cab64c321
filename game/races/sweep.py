"""What happens to races as time passes. Any number of processes may do it at once."""

from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from game.protocol.races import Phase
from game.races import attendance, finishing, lobby
from game.races.locking import changing
from game.races.models import Race, Seat

ROOM_LIFETIME = timedelta(minutes=30)  # without a visit from anyone seated in it
QUICK_SEAT_LIFETIME = timedelta(seconds=15)
# Long enough to go and send the invitation from another app.
HOST_ABSENCE = timedelta(seconds=45)


def sweep() -> None:
    now = timezone.now()
    unfinished = Race.objects.filter(ended_at=None)
    for race in unfinished.filter(deadline__lte=now):
        finishing.finalise_if_overdue(race)

    lobbies = unfinished.filter(deadline=None)
    deserted = Seat.objects.filter(
        Q(race__quick=True, seen_at__lt=now - QUICK_SEAT_LIFETIME)
        | Q(player=F("race__host"), seen_at__lt=F("race__visited_at") - HOST_ABSENCE),
        race__in=lobbies,
    )
    due = lobbies.filter(
        Q(gathers_until__lte=now)
        | Q(visited_at__lt=now - ROOM_LIFETIME)
        | Q(quick=False, host=None)
        | Q(pk__in=deserted.values("race"))
    )
    for race_pk in due.values_list("pk", flat=True):
        with changing(race_pk) as race:
            if race.phase is Phase.LOBBY:
                _tend_lobby(race)


def _tend_lobby(race: Race) -> None:
    now = timezone.now()
    if race.visited_at < now - ROOM_LIFETIME:
        race.ended_at = now
        return
    if race.quick:
        race.seats.filter(seen_at__lt=now - QUICK_SEAT_LIFETIME).delete()
    elif race.seats.filter(player=race.host_id, seen_at__lt=race.visited_at - HOST_ABSENCE):
        # The absent host keeps their seat.
        race.host_id = race.seats.exclude(player=None).latest("seen_at").player_id
    lobby.reorganise(race)
    if race.gathers_until and race.gathers_until <= now and _all_present(race):
        lobby.count_down(race)


def _all_present(race: Race) -> bool:
    """Nobody loses a rated race by closing the tab as they wait: they return, or lose the seat."""
    return not race.seats.exclude(pk__in=attendance.count(race).seats).exists()
