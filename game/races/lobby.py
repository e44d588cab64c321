"""What players do in a room before the race. Each function may raise `Refused`."""

from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone

from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance
from game.races.locking import changing
from game.races.models import Race, Seat
from game.races.opening import MIN_RACERS

COUNTDOWN = timedelta(seconds=4)
# How long a quick race waits for more players once it has two.
GATHERING = timedelta(seconds=6)

# Sent with `race`, inside the transaction that starts its countdown.
race_started = Signal()


def join(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        if race.seats.filter(player=player_pk).exists():
            return
        if race.bans.filter(player=player_pk).exists():
            raise Refused(ErrorCode.KICKED, "the host removed you from this room")
        require_free_seat(race)
        race.seats.create(player_id=player_pk)
        reorganise(race)


def leave(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        require_lobby(race)
        _seat_of(race, player_pk).delete()
        reorganise(race)


def set_ready(race_pk: int, player_pk: int, ready: bool) -> None:
    with changing(race_pk) as race:
        require_lobby(race)
        seat = _seat_of(race, player_pk)
        seat.ready = ready
        seat.save(update_fields=["ready"])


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
        if race.seats.count() < MIN_RACERS:
            raise Refused(ErrorCode.TOO_FEW_RACERS, f"a race needs {MIN_RACERS} racers")
        # Nobody's rating is put at stake without their say.
        if race.rated and race.seats.filter(ready=False).exclude(player=player_pk).exists():
            raise Refused(ErrorCode.NOT_READY, "a rated race starts once everyone is ready")
        count_down(race)


def count_down(race: Race) -> None:
    """Fix the start and give every player their game, which shows no card until then."""
    race.starts_at = timezone.now() + COUNTDOWN
    race.deadline = race.starts_at + race.time_limit
    race.gathers_until = None
    for seat in race.seats.filter(ghost=None):
        seat.game = Game.objects.create(
            player_id=seat.player_id,
            deal_id=race.deal_id,
            mode=Game.Mode.RACE,
            ranked=race.ranked,
            assisted=not race.rated,
            fair_undo=race.fair_undo,
            hints=race.hints,
            started_at=race.starts_at,
            deadline=race.deadline,
        )
        seat.save(update_fields=["game"])
    race_started.send(sender=Race, race=race)


def reorganise(race: Race) -> None:
    """After someone came or went: close an empty room, find a host, time a quick race."""
    seats = list(race.seats.exclude(player=None))
    now = timezone.now()
    if not seats:
        race.ended_at = now
    elif race.quick:
        if len(seats) >= race.capacity:
            count_down(race)
        else:
            enough = len(seats) >= MIN_RACERS
            race.gathers_until = (race.gathers_until or now + GATHERING) if enough else None
    elif all(seat.player_id != race.host_id for seat in seats):
        present = attendance.count(race).seats
        race.host_id = max(seats, key=lambda seat: seat.pk in present).player_id


def require_lobby(race: Race) -> None:
    if race.phase is not Phase.LOBBY:
        raise Refused(ErrorCode.ALREADY_STARTED, "the room is no longer open")


def require_free_seat(race: Race) -> None:
    require_lobby(race)
    if race.seats.count() >= race.capacity:
        raise Refused(ErrorCode.ROOM_FULL, "every seat is taken")


def require_host(race: Race, player_pk: int) -> None:
    if race.host_id != player_pk:
        raise Refused(ErrorCode.HOST_ONLY, "only the host can do that")


def _seat_of(race: Race, player_pk: int) -> Seat:
    if seat := race.seats.filter(player=player_pk).first():
        return seat
    raise Refused(ErrorCode.NOT_SEATED, "you have no seat in this race")
