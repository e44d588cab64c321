"""Muting a player, and clearing up after one."""

from contextlib import suppress

from django.db.models import Exists, OuterRef

from game.accounts import nicknames
from game.accounts.models import User
from game.arenas import chat as arena_chat
from game.arenas import lifecycle
from game.arenas.models import Arena, Entrant
from game.clubs.models import ClubMatch
from game.moderation import erasing, flags
from game.moderation.models import Report
from game.protocol.errors import Refused
from game.races import chat, matches
from game.races.models import Race


def set_muted(player: User, muted: bool) -> None:
    player.is_muted = muted
    player.save(update_fields=["is_muted"])


def clear_up_after(player: User) -> None:
    """Mutes the player, and removes what they wrote, opened and reported. Their games stay.

    It is many short transactions, so that no move waits for it. If it stops partway, run it again.
    """
    set_muted(player, True)
    chat.remove(player.remarks.all())
    arena_chat.remove(player.arena_remarks.all())
    for guest in (player, *player.predecessors.all()):
        nicknames.erase(guest)
    player.variations.exclude(note="").update(note="", reported_at=None)
    _clear_clubs(player)
    _clear_arenas(player)
    _close_rooms(player)
    Report.objects.filter(reporter=player).delete()
    flags.withdraw(player)


def _clear_clubs(player: User) -> None:
    player.pinned_in.update(pinned="", pinned_by=None)
    player.events.filter(club_match__isnull=False).update(title="", reported_at=None)
    for member in player.memberships.select_related("club"):
        if member.club.owner() == member:
            erasing.erase_club_name(member.club)


def _clear_arenas(player: User) -> None:
    """An arena that another player has joined goes on, under a number."""
    own = Arena.objects.filter(event__organiser=player).order_by("pk")
    for arena in own:
        erasing.erase_arena_name(arena)
    others = Entrant.objects.filter(arena=OuterRef("pk")).exclude(player=player)
    for arena in own.filter(~Exists(others), ended_at=None):
        with suppress(Refused):  # it has just been deleted
            lifecycle.call_off(arena.pk)


def _close_rooms(player: User) -> None:
    """A club's room stays, since its host is only the member who came first."""
    of_clubs = ClubMatch.objects.filter(race__match=OuterRef("match"))
    rooms = Race.objects.filter(~Exists(of_clubs), host=player, starts_at=None, ended_at=None)
    for race_pk in rooms.order_by("pk").values_list("pk", flat=True):
        with suppress(Refused):  # it has just got another host
            matches.close(race_pk, player.pk)
