"""Taking a player out of play, and deleting their account. Other people's results stand."""

from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from game.accounts import nicknames
from game.accounts.models import User, lock_player
from game.play import ending, removing
from game.play.models import Game
from game.privacy.guest_sessions import delete_sessions
from game.races import chat, lifecycle, lobby
from game.races.locking import changing, lock_unfinished_games, touch
from game.races.models import Race
from game.social import challenges

# Starts the name that stands for a deleted moderator in the admin's log. No player's has a "#".
DELETED_MODERATOR = "deleted#"

# Sent with `player` inside the transaction that bans or deletes them, once they are out of play.
player_withdrawn = Signal()


def delete_account(account: User) -> None:
    """Delete an account or a guest, with the guests that they once were.

    The games that they finished here and their seats stay, under no name. All else goes.
    """
    delete_imports(account)
    with transaction.atomic():
        players = [*account.predecessors.all(), account]
        guests = {player.pk: player.date_joined for player in players if player.is_guest}
        for player in players:
            _delete_player(player)
    if guests:  # after any transaction, since many sessions may have to be read
        transaction.on_commit(lambda: delete_sessions(guests, min(guests.values())))


def delete_imports(account: User) -> None:
    """Call it outside a transaction, since there may be too many for one."""
    removing.remove_imports(Game.objects.filter(player__in=[account, *account.predecessors.all()]))


def _delete_player(account: User) -> None:
    withdraw(account)
    nicknames.erase(account)  # an account's ghosts may still bear its nickname as a guest
    refresh_rooms_of(account)
    chat.remove(account.remarks.all())
    entries = AdminLogEntry.objects.filter(user=account)
    if entries.exists():
        stand_in = User.objects.create_user(f"{DELETED_MODERATOR}{account.pk}", is_active=False)
        entries.update(user=stand_in)
    account.delete()


@transaction.atomic
def withdraw(player: User) -> None:
    """Leave nobody waiting for them: answer their challenges, free their seats, end their games."""
    lock_player(player)  # before the challenges, as accepting one does
    challenges.close_all(player.pk)
    for race_pk in player.late_for.order_by("race_id").values_list("race_id", flat=True):
        lobby.leave(race_pk, player.pk)
    unfinished = player.seats.filter(race__ended_at=None).order_by("race_id")
    for race_pk in unfinished.values_list("race_id", flat=True):
        with changing(race_pk) as race:
            in_lobby = race.seats.filter(player=player, game=None, race__ended_at=None).exists()
            lock_unfinished_games(race_pk)
        # The locks last as long as this transaction, so the race is still as it was found.
        if in_lobby:
            lobby.leave(race_pk, player.pk)
        else:
            lifecycle.forfeit(race_pk, player.pk)
            lifecycle.finish_if_overdue(race)
    hosted = Race.objects.filter(host=player, ended_at=None)
    for race_pk in hosted.order_by("pk").values_list("pk", flat=True):
        with changing(race_pk) as race:
            race.format.host_left(race)
    for game_pk in player.games.filter(ended_at=None).values_list("pk", flat=True):
        ending.end(game_pk, Game.Outcome.STOPPED)
    player_withdrawn.send(sender=User, player=player)


def refresh_rooms_of(player: User) -> None:
    """Have the open pages of races that name the player read that name again."""
    open_races = Race.objects.filter(attendance__lapses_at__gt=timezone.now())
    roles = ("seats__player", "seats__ghost__player", "remarks__player")
    named_in = {race for role in roles for race in open_races.filter(**{role: player})}
    touch(Race.objects.filter(pk__in=[race.pk for race in named_in]))
