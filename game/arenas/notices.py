"""Notices that an arena is about to start or has ended, for players and for a club's channel."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet, Subquery
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from game.arenas.entrant_rows import EntrantRow
from game.arenas.lifecycle import arena_finished
from game.arenas.models import Arena, Entrant
from game.arenas.phrases import podium_of, points_text, terms_text
from game.events.models import Event, Reminder
from game.events.notices import Announcing, Reminding
from game.notices import posting
from game.notices.kinds import Kind, Message, naming
from game.notices.models import Notice
from game.notices.phrases import placing_text
from game.notices.topics import Topic
from game.notices.transports import SITE


class _OfArena:
    def describe(self, event: Event) -> Message | None:
        arena = event.arenas.filter(ended_at=None, called_off=False).first()
        return Message(arena.name, terms_text(arena), arena.path) if arena else None


class ArenaReminder(_OfArena, Reminding):
    name = "arena"
    standing = Q(Exists(Arena.objects.filter(event=OuterRef("event"), ended_at=None)))

    def seen(self, subject: Reminder, notice: Notice) -> bool:
        """The player is already there, or has been removed."""
        entry = Entrant.objects.filter(
            arena__event=subject.event_id, arena__ended_at=None, player=subject.player_id
        )
        return entry.filter(Q(present_until__gt=timezone.now()) | Q(removed=True)).exists()


class ChannelArena(_OfArena, Announcing):
    name = "channel_arena"
    channel = "arenas__club__webhook"


class ArenaResults(Kind[Entrant]):
    name = "arena_results"
    topic = Topic.RESULTS
    icon = "trophy"
    lifetime = timedelta(days=1)
    knows_visits = True  # by `note_visit`

    def subjects(self) -> QuerySet[Entrant]:
        points, wins, reached_at = map(OuterRef, ("points", "wins", "reached_at"))
        ahead = Q(points__gt=points) | Q(points=points, wins__gt=wins)
        ahead |= Q(points=points, wins=wins, reached_at__lt=reached_at)
        ahead |= Q(points=points, wins=wins, reached_at=reached_at, pk__lt=OuterRef("pk"))
        allowed = Q(arena__club=None) | Q(arena__club__members__player=F("player"))
        entrants: QuerySet[Any] = Entrant.objects.filter(allowed, removed=False).annotate(
            ahead=_count_in_arena(ahead), among=_count_in_arena(Q())
        )
        return entrants.select_related("arena__event")

    def message(self, subject: Any, notice: Notice) -> Message:
        arena, placing = subject.arena, placing_text(subject.ahead + 1, subject.among)
        title = naming(gettext("%(name)s: %(placing)s"), name=arena.name, placing=placing)
        return Message(title, points_text(subject.points), arena.path)


class ChannelArenaResults(Kind[Arena]):
    name = "channel_arena_results"
    topic = Topic.RESULTS
    icon = "trophy"
    lifetime = timedelta(days=1)

    def subjects(self) -> QuerySet[Arena]:
        return Arena.objects.select_related("event")

    def message(self, subject: Arena, notice: Notice) -> Message | None:
        if not (podium := podium_of(subject)):
            return None
        title = naming("%(name)s · %(what)s", name=subject.name, what=gettext("Arena results"))
        return Message(title, "\n".join(map(str, podium)), subject.path)


def _count_in_arena(which: Q) -> Subquery:
    entrants = Entrant.objects.filter(which, arena=OuterRef("arena"), removed=False).order_by()
    return Subquery(entrants.annotate(all=Func("pk", function="COUNT")).values("all"))


@receiver(arena_finished)
def post_results(arena: Arena, **_: object) -> None:
    """Those who are there to the end see the podium, and are not told."""
    played = arena.entrants.filter(removed=False, player__isnull=False).exclude(sheet="")
    away = played.exclude(present_until__gt=timezone.now())
    posting.post(ArenaResults, dict(away.values_list("player", "pk")))
    if channel := Arena.objects.values_list("club__webhook", flat=True).get(pk=arena.pk):
        posting.post_to_channel(ChannelArenaResults, arena.pk, channel)


def note_visit(entrant: EntrantRow) -> None:
    results = Notice.objects.filter(kind=ArenaResults.name, subject=entrant.pk)
    SITE.mark_seen(results.filter(player=entrant.player_id))
