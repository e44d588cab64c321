"""Keeps arenas up to date with changes to results, clubs and accounts."""

from contextlib import suppress

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.nicknames import nickname_erased
from game.accounts.personal_data import data_requested
from game.arenas import chat, entering, lifecycle, scoring
from game.arenas.models import Arena, Entrant, Pairing, arena_topic
from game.changes import announce
from game.clubs.membership import member_leaving
from game.clubs.models import Member
from game.events.models import Event, Reminder
from game.holds.checking import hold_changed
from game.play.models import Result
from game.privacy.deletion import player_withdrawn
from game.protocol.errors import Refused


@receiver(hold_changed)
def score_again(result: Result, **_: object) -> None:
    placed = Pairing.objects.filter(seat__game=result.pk).exclude(outcome="")
    for race_pk in placed.values_list("seat__race", flat=True):
        scoring.score_duel(race_pk)


@receiver(post_delete, sender=Arena)
def delete_unused_event(instance: Arena, **_: object) -> None:
    Event.objects.filter(pk=instance.event_id, arenas=None).delete()


@receiver(member_leaving)
def leave_with_club(member: Member, **_: object) -> None:
    for arena in member.club.arenas.filter(ended_at=None).order_by("pk"):
        Reminder.objects.filter(event=arena.event_id, player=member.player_id).delete()
        with suppress(Refused):  # they had not joined
            entering.leave(arena.pk, member.player_id)
        announce(arena_topic(arena.pk))


@receiver(guest_adopted)
def move_entries(guest: User, account: User, **_: object) -> None:
    """If both are in an arena, one with no duel is dropped. If both have had one, both stay."""
    for entry in guest.arena_entries.order_by("pk"):
        same = Entrant.objects.filter(pk=entry.pk)
        own = account.arena_entries.filter(arena=entry.arena_id)
        if entry.removed:
            own.update(removed=True)
        own.filter(pairings=None, removed=False).delete()
        if own.exists():
            same.update(paused=True)
            same.filter(pairings=None).delete()
        else:
            same.update(player=account, nickname=entry.nickname if account.is_guest else "")
        announce(arena_topic(entry.arena_id))
    guest.arena_remarks.update(player=account)


@receiver(nickname_erased)
def forget_nickname(guest: User, **_: object) -> None:
    guest.arena_entries.update(nickname="")


@receiver(player_withdrawn)
def leave_arenas(player: User, **_: object) -> None:
    """Their arenas that have yet to start are called off. One under way goes on to its end."""
    unfinished = player.arena_entries.filter(arena__ended_at=None, removed=False)
    for arena_pk in unfinished.order_by("arena").values_list("arena", flat=True):
        entering.leave(arena_pk, player.pk)
    chat.remove(player.arena_remarks.all())
    for arena in Arena.objects.filter(event__organiser=player, ended_at=None, club=None):
        Event.objects.filter(pk=arena.event_id).update(repeat="")
        if arena.phase == "waiting":
            lifecycle.call_off(arena.pk)


@receiver(data_requested)
def export_arenas(account: User, **_: object) -> dict[str, object]:
    of_arena = {"name": F("arena__event__title"), "starts_at": F("arena__starts_at")}
    totals = ("nickname", "points", "wins", "sheet", "removed")
    return {
        "arenas": list(account.arena_entries.order_by("pk").values(*totals, **of_arena)),
        "arena_chat": list(account.arena_remarks.values("text", "reaction", "said_at", **of_arena)),
    }
