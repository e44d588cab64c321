"""What players do in a room before the race. Each function may raise `Refused`."""

from django.utils import timezone

from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import lifecycle
from game.races.lifecycle import race_started as race_started  # other programs import it from here
from game.races.locking import changing
from game.races.models import Race, Seat, banned_from, seats_in


def join(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        if any(seat.player_id == player_pk for seat in seats_in(race_pk)):
            return
        if player_pk in banned_from(race_pk):
            raise Refused(ErrorCode.KICKED, "the host removed you from this room")
        require_free_seat(race)
        race.visited_at = race.seats.create(player_id=player_pk).seen_at
        if race.quick:
            race.absentees.remove(player_pk)
        lifecycle.gather(race)


def leave(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        require_lobby(race)
        _seat_of(race, player_pk).delete()
        lifecycle.gather(race)


def set_ready(race_pk: int, player_pk: int, ready: bool) -> None:
    with changing(race_pk) as race:
        require_lobby(race)
        seat = _seat_of(race, player_pk)
        seat.ready, seat.seen_at = ready, timezone.now()
        seat.save(update_fields=["ready", "seen_at"])


def kick(race_pk: int, player_pk: int, seat_pk: int) -> None:
    with changing(race_pk) as race:
        require_host(race, player_pk)
        require_lobby(race)
        seat = race.seats.filter(pk=seat_pk).first()
        if seat is None or seat.player_id == player_pk:
            raise Refused(ErrorCode.NO_SUCH_SEAT, "nobody else sits there")
        if seat.player_id:
            race.bans.create(player_id=seat.player_id)
        seat.delete()


def start(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        require_host(race, player_pk)
        require_lobby(race)
        lifecycle.start_if_due(race, asked=True)


def require_lobby(race: Race) -> None:
    if race.phase is not Phase.LOBBY:
        raise Refused(ErrorCode.ALREADY_STARTED, "the room is no longer open")


def require_free_seat(race: Race) -> None:
    require_lobby(race)
    if len(seats_in(race.pk)) >= race.capacity:
        raise Refused(ErrorCode.ROOM_FULL, "every seat is taken")


def require_host(race: Race, player_pk: int) -> None:
    if race.host_id != player_pk:
        raise Refused(ErrorCode.HOST_ONLY, "only the host can do that")


def _seat_of(race: Race, player_pk: int) -> Seat:
    for seat in seats_in(race.pk):
        if seat.player_id == player_pk:
            return seat
    raise Refused(ErrorCode.NOT_SEATED, "you have no seat in this race")
