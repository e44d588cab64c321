"""What players do in a room before the race. Each function may raise `Refused`."""

from django.db.models import Exists, QuerySet
from django.utils import timezone

from game.accounts import nicknames
from game.accounts.models import MAY_PLAY, User
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races.locking import changing
from game.races.models import Ban, Race, Seat, seat_held, seats_in
from game.races.roster import Roster


def join(race_pk: int, player_pk: int, nickname: str = "", *, playing_solo: bool = False) -> None:
    """A player who is already seated can change their nickname this way."""
    with changing(race_pk) as race:
        nickname = "" if race.format.members_only else nickname
        seated = _seated_players(race_pk)
        if player_pk in seated:
            if nickname and race.phase not in (Phase.COUNTDOWN, Phase.RACING):
                Roster(race).name(admit(race, player_pk), nickname)
            return
        player = admit(race, player_pk)
        require_free_seat(race, taken=len(seated))
        race.format.before_seating(race, player)
        seat = Roster(race).seat_for(player, nickname)
        seat.playing_solo = playing_solo
        seat.save()
        race.visited_at = seat.seen_at
        if player_pk == race.host_id:
            race.host_seen_at = None
        race.format.gather(race)


def leave(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        if race.starts_at and race.latecomers.filter(player=player_pk).delete()[0]:
            return
        require_lobby(race)
        hosting = player_pk == race.host_id
        _forget_away_host(race, player_pk)
        if hosting and race.host_seen_at:
            race.host_id = race.host_seen_at = None
        else:
            unstarted(seat_of(race, player_pk)).delete()
        if hosting:
            race.format.host_left(race)
        race.format.gather(race)


def take_back_hosting(race_pk: int, player_pk: int) -> None:
    """Give the room back to a host who was replaced while away."""
    with changing(race_pk) as race:
        if race.away_host_id == player_pk:
            now = timezone.now()
            seated = race.seats.filter(player=player_pk).update(seen_at=now)
            race.host_id, race.away_host_id = player_pk, None
            race.host_seen_at, race.visited_at = None if seated else now, now


def _forget_away_host(race: Race, leaver_pk: int) -> None:
    if race.away_host_id == leaver_pk:
        race.away_host_id = None


def stand_aside(race_pk: int, player_pk: int) -> None:
    """The host runs the room without a seat."""
    with changing(race_pk) as race:
        require_host(race, player_pk)
        require_lobby(race)
        if race.host_seen_at is None:
            unstarted(seat_of(race, player_pk)).delete()
        race.host_seen_at = race.visited_at = timezone.now()


def set_ready(race_pk: int, player_pk: int, ready: bool) -> None:
    with changing(race_pk) as race:
        require_lobby(race)
        seat = seat_of(race, player_pk)
        seat.ready, seat.seen_at = ready, timezone.now()
        seat.save(update_fields=["ready", "seen_at"])


def set_learning(race_pk: int, player_pk: int, learning: bool) -> None:
    """Never too late, since the race may start just as a player closes the lesson."""
    with changing(race_pk) as race:
        seat = seat_of(race, player_pk)
        seat.learning = learning
        seat.save(update_fields=["learning"])


def kick(race_pk: int, player_pk: int, seat_pk: int) -> None:
    with changing(race_pk) as race:
        require_host(race, player_pk)
        require_lobby(race)
        seat = race.seats.filter(pk=seat_pk).first()
        if seat is None or seat.player_id == player_pk:
            raise Refused(ErrorCode.NO_SUCH_SEAT, "nobody else sits there")
        if seat.player_id:
            race.bans.create(player_id=seat.player_id)
            _forget_away_host(race, seat.player_id)
        unstarted(seat).delete()


def reset_nickname(race_pk: int, player_pk: int, seat_pk: int) -> None:
    with changing(race_pk) as race:
        require_host(race, player_pk)
        Roster(race).rename(_nicknamed(race_pk, seat_pk)[0], "")


def report_nickname(race_pk: int, seat_pk: int, reporter: int | None = None) -> None:
    nicknames.report(*_nicknamed(race_pk, seat_pk), reporter)


def start(race_pk: int, player_pk: int) -> None:
    with changing(race_pk) as race:
        race.format.start(race, player_pk)


def admit(race: Race, player_pk: int) -> User:
    """The player, if the room lets them in. A club's member gets their nickname in the club."""
    player = next(iter(_unless_banned(race.pk, player_pk)), None)
    if player is None:
        raise Refused(ErrorCode.KICKED, "the host removed you from this room")
    if race.format.members_only:
        members = race.format.members(race)
        if player_pk not in members:
            raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
        player.nickname = members[player_pk]
    elif player.is_bot and not race.allow_bots:
        raise Refused(ErrorCode.NO_BOTS, "the host has not allowed bot accounts in this room")
    return player


def require_lobby(race: Race) -> None:
    if race.phase is not Phase.LOBBY:
        raise Refused(ErrorCode.ALREADY_STARTED, "the room is no longer open")


def require_open(race: Race) -> None:
    require_lobby(race)
    if race.closes_at and race.closes_at <= timezone.now():
        raise Refused(ErrorCode.MATCH_OVER, "the race has closed, but for the runs under way")


def require_free_seat(race: Race, taken: int | None = None) -> None:
    require_open(race)
    if (race.seats.count() if taken is None else taken) >= race.capacity:
        raise Refused(ErrorCode.ROOM_FULL, "every seat is taken")


def require_host(race: Race, player_pk: int) -> None:
    if race.host_id != player_pk:
        raise Refused(ErrorCode.HOST_ONLY, "only the host can do that")


def seat_of(race: Race, player_pk: int) -> Seat:
    for seat in seat_held(race.pk, player_pk):
        return seat
    raise Refused(ErrorCode.NOT_SEATED, "you have no seat in this race")


def unstarted(seat: Seat) -> Seat:
    if seat.game_id:
        raise Refused(ErrorCode.ALREADY_STARTED, "that racer has had their one run")
    return seat


def _nicknamed(race_pk: int, seat_pk: int) -> tuple[int, str]:
    for seat in seats_in(race_pk):
        if seat.pk == seat_pk and seat.player_id and seat.nickname:
            return seat.player_id, seat.nickname
    raise Refused(ErrorCode.NO_SUCH_SEAT, "nobody with a nickname sits there")


@prepared
def _seated_players(race_pk: int) -> QuerySet[Seat, int | None]:
    return Seat.objects.filter(race=race_pk).values_list("player", flat=True)


@prepared
def _unless_banned(race_pk: int, player_pk: int) -> QuerySet[User]:
    ban = Ban.objects.filter(race=race_pk, player=player_pk)
    return User.objects.filter(MAY_PLAY, ~Exists(ban), pk=player_pk)
