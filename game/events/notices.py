"""Notices that an event is about to start. The app that holds the event says what it is called."""

from abc import abstractmethod
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from game.events.models import Event, Reminder
from game.notices import posting
from game.notices.kinds import KINDS, Kind, Message, naming
from game.notices.models import Notice
from game.notices.phrases import time_left_text
from game.notices.topics import Topic
from game.notices.transports import SITE

LEAD = timedelta(minutes=10)
_LAST_CALL = timedelta(minutes=1)
_STILL_WORTH_JOINING = timedelta(minutes=5)


class _Starting(Kind[Any]):
    topic = Topic.EVENTS
    icon = "calendar"

    @abstractmethod
    def describe(self, event: Event) -> Message | None:
        """With the event's name for a title. None if it is off."""

    @abstractmethod
    def post_for(self, events: QuerySet[Event]) -> None: ...

    def _announcement(self, event: Event, notice: Notice) -> Message | None:
        for_this_date = notice.expires_at == event.starts_at + _STILL_WORTH_JOINING
        if not for_this_date or (described := self.describe(event)) is None:
            return None
        if event.starts_at <= timezone.now():
            return described._replace(
                title=naming(gettext("%(name)s has started"), name=described.title)
            )
        title, time = gettext("%(name)s starts in %(time)s"), time_left_text(event.starts_at)
        return described._replace(title=naming(title, name=described.title, time=time))


class Reminding(_Starting):
    """For a player who pressed "Remind me". It comes at any hour, since they chose the time."""

    standing: Q  # the reminders of this kind, whose players may still see the event

    def subjects(self) -> QuerySet[Reminder]:
        return Reminder.objects.filter(self.standing).select_related("event")

    def message(self, subject: Reminder, notice: Notice) -> Message | None:
        return self._announcement(subject.event, notice)

    def post_for(self, events: QuerySet[Event]) -> None:
        for event in events.filter(reminders__in=self.subjects()).distinct():
            readers = dict(self.subjects().filter(event=event).values_list("player", "pk"))
            posting.remind(type(self), readers, event.starts_at + _STILL_WORTH_JOINING)
            if event.starts_at - _LAST_CALL <= timezone.now():
                self._call_again(event, readers)

    def _call_again(self, event: Event, readers: dict[int, int]) -> None:
        """Those who were on the site when it was first due may have gone since."""
        seen = Notice.objects.filter(
            kind=self.name,
            subject__in=event.reminders.values("pk"),
            player__in=event.reminders.values("player"),
            posted_at__lt=event.starts_at - _LAST_CALL,
            seen_at__isnull=False,
        )
        again = readers.keys() & set(seen.values_list("player", flat=True))
        if again:
            until = event.starts_at + _STILL_WORTH_JOINING
            posting.post(type(self), {player: readers[player] for player in again}, until)


class Announcing(_Starting):
    """For a club's channel."""

    channel: str  # the lookup from an event to the `Destination`

    def subjects(self) -> QuerySet[Event]:
        return Event.objects.filter(**{f"{self.channel}__isnull": False})

    def message(self, subject: Event, notice: Notice) -> Message | None:
        return self._announcement(subject, notice)

    def post_for(self, events: QuerySet[Event]) -> None:
        announced = (
            (events & self.subjects()).values_list("pk", "starts_at", self.channel).distinct()
        )
        for event, starts_at, channel in announced:
            posting.post_to_channel(type(self), event, channel, starts_at + _STILL_WORTH_JOINING)


def announce_starting_events() -> None:
    now = timezone.now()
    near = Event.objects.filter(starts_at__range=(now - _STILL_WORTH_JOINING, now + LEAD))
    if near.exists():
        for kind in KINDS.values():
            if isinstance(kind, _Starting):
                kind.post_for(near)


def note_asked(reminder: Reminder) -> None:
    """A player who asks when the notice is already due is looking at the event, so has seen it."""
    starts_at = reminder.event.starts_at
    if timezone.now() < starts_at - LEAD:
        return
    for kind in KINDS.values():
        if isinstance(kind, Reminding) and kind.subjects().filter(pk=reminder.pk).exists():
            reader = reminder.player_id
            posting.post(type(kind), {reader: reminder.pk}, starts_at + _STILL_WORTH_JOINING)
            SITE.mark_seen(
                Notice.objects.filter(player=reader, kind=kind.name, subject=reminder.pk)
            )
