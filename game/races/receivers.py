"""A guest's seats go with them into their account, even in the middle of a race."""

from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.nicknames import nickname_erased
from game.changes import announce, game_topic
from game.play.models import Game
from game.races.locking import changing
from game.races.models import Ban, Race
from game.races.roster import Roster


@receiver(guest_adopted)
def move_seats(guest: User, account: User, **_: object) -> None:
    hosted = Race.objects.filter(host=guest).values_list("pk", flat=True)
    for race_pk in sorted({*_races_of(guest), *hosted}):
        with changing(race_pk) as race:
            if race.host_id == guest.pk:
                race.host = account
            _move_seat(race, guest, account)
            if race.host_id == account.pk and race.seats.filter(player=account).exists():
                race.host_seen_at = None
            Roster(race).name(account)
    guest.remarks.update(player=account)
    Ban.objects.filter(player=guest).update(player=account)
    for race in Race.objects.filter(absentees=guest):
        race.absentees.remove(guest)
        race.absentees.add(account)


def _move_seat(race: Race, guest: User, account: User) -> None:
    """One seat each: an unplayed second one is freed, and a played one stays the guest's."""
    if race.latecomers.filter(player=guest).delete()[0]:
        race.latecomers.get_or_create(player=account)
    seats, own = race.seats.filter(player=guest), race.seats.filter(player=account)
    if seats.filter(game__isnull=False).exists():
        own.filter(game=None).delete()
    if own.exists():
        seats.filter(game=None).delete()
    elif seat := seats.first():
        seats.update(player=account, nickname="")
        if seat.game_id:
            Game.objects.filter(pk=seat.game_id).update(player=account)
            announce(game_topic(seat.game_id))


@receiver(nickname_erased)
def forget_nickname(guest: User, **_: object) -> None:
    for race_pk in sorted(_races_of(guest)):
        with changing(race_pk) as race:
            race.seats.filter(player=guest).update(nickname="")
            race.latecomers.filter(player=guest).update(nickname="")


def _races_of(guest: User) -> set[int]:
    return {
        race_pk
        for places in (guest.seats, guest.late_for)
        for race_pk in places.values_list("race_id", flat=True)
    }
