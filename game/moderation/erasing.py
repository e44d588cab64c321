"""Erasing the name of a club or an arena. Each must have one, so it gets a number."""

from game.arenas.models import Arena, arena_topic
from game.changes import announce
from game.clubs.models import Club
from game.events.models import Event


def erase_club_name(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(name=f"Club {club.pk}", reported_name="")


def erase_arena_name(arena: Arena) -> None:
    Event.objects.filter(pk=arena.event_id).update(title=f"Spider {arena.pk}", reported_at=None)
    announce(arena_topic(arena.pk))
