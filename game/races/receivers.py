"""What becomes of a guest's seats and nickname, even in the middle of a race."""

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.nicknames import nickname_erased
from game.changes import announce, game_topic
from game.play.models import Game
from game.play.naming import nickname_sought
from game.races.locking import changing
from game.races.models import Ban, Latecomer, Race, Seat
from game.races.roster import Roster


@receiver(guest_adopted)
def move_seats(guest: User, account: User, **_: object) -> None:
    hosted = Race.objects.filter(Q(host=guest) | Q(away_host=guest)).values_list("pk", flat=True)
    for race_pk in sorted({*_races_of(guest.seats.all(), guest.late_for.all()), *hosted}):
        with changing(race_pk) as race:
            if race.host_id == guest.pk:
                race.host = account
            if race.away_host_id == guest.pk:
                race.away_host = account
            _move_seat(race, guest, account)
            if race.host_id == account.pk and race.seats.filter(player=account).exists():
                race.host_seen_at = None
            Roster(race).name(account)
    if not account.is_guest:
        # The guest's games may have moved to the account already.
        Seat.objects.filter(ghost__player__in=[guest, account]).update(nickname="")
    guest.remarks.update(player=account)
    Ban.objects.filter(player=guest).update(player=account)
    for race in Race.objects.filter(absentees=guest):
        race.absentees.remove(guest)
        race.absentees.add(account)


def _move_seat(race: Race, guest: User, account: User) -> None:
    """If both have a seat, an unplayed one is freed. If both have played, nothing moves."""
    for late in race.latecomers.filter(player=guest):
        late.delete()
        nickname = late.nickname if account.is_guest else ""
        race.latecomers.get_or_create(player=account, defaults={"nickname": nickname})
    seats, own = race.seats.filter(player=guest), race.seats.filter(player=account)
    if seats.filter(game__isnull=False).exists():
        own.filter(game=None).delete()
    if own.exists():
        seats.filter(game=None).delete()
    elif seat := seats.first():
        seats.update(player=account, nickname=seat.nickname if account.is_guest else "")
        if seat.game_id:
            Game.objects.filter(pk=seat.game_id).update(player=account)
            announce(game_topic(seat.game_id))


@receiver(nickname_erased)
def forget_nickname(guest: User, **_: object) -> None:
    places = (guest.seats, guest.late_for, Seat.objects.filter(ghost__player=guest))
    for race_pk in sorted(_races_of(*(rows.exclude(nickname="") for rows in places))):
        with changing(race_pk) as race:
            race.seats.filter(Q(player=guest) | Q(ghost__player=guest)).update(nickname="")
            race.latecomers.filter(player=guest).update(nickname="")


@receiver(nickname_sought)
def recall_nickname(game: Game, viewer: int, **_: object) -> str | None:
    """The guest's nickname in a match that the viewer attended, preferably this game's own."""
    attended = Race.objects.filter(
        Q(pk__in=Seat.objects.filter(player=viewer).values("race"))
        | Q(pk__in=Latecomer.objects.filter(player=viewer).values("race"))
        | Q(host=viewer)
    )
    shared = Seat.objects.filter(race__match__in=attended.values("match"), player=game.player)
    nicknames = dict(shared.values_list("game", "nickname"))
    return nicknames.get(game.pk, next(reversed(nicknames.values()), None))


def _races_of(*places: QuerySet[Seat] | QuerySet[Latecomer]) -> set[int]:
    return {race_pk for rows in places for race_pk in rows.values_list("race_id", flat=True)}
