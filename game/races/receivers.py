"""A guest's seats go with them into their account, even in the middle of a race."""

from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.changes import announce, game_topic
from game.play.models import Game
from game.races.locking import changing
from game.races.models import Ban, Race


@receiver(guest_adopted)
def move_seats(guest: User, account: User, **_: object) -> None:
    for race_pk in guest.seats.order_by("race_id").values_list("race_id", flat=True):
        with changing(race_pk) as race:
            if race.host_id == guest.pk:
                race.host = account
            seats = race.seats.filter(player=guest)
            if race.seats.filter(player=account).exists():
                # One seat each: the second is freed, or stays the guest's if it has been played.
                seats.filter(game=None).delete()
            elif seat := seats.first():
                seats.update(player=account)
                if seat.game_id:
                    Game.objects.filter(pk=seat.game_id).update(player=account)
                    announce(game_topic(seat.game_id))
    guest.remarks.update(player=account)
    Ban.objects.filter(player=guest).update(player=account)
    for race in Race.objects.filter(absentees=guest):
        race.absentees.remove(guest)
        race.absentees.add(account)
