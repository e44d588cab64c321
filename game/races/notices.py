"""Notices of an any-time race that is about to close, or has."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from game.notices import posting, waking_hours
from game.notices.kinds import Kind, Message, naming
from game.notices.models import Notice
from game.notices.phrases import placing_text, time_left_text
from game.notices.topics import Topic
from game.races import attendance, listing
from game.races.formats.base import having
from game.races.lifecycle import race_finished
from game.races.models import Race, Seat
from game.races.templatetags.races import few_nicknames

# A club tells of its own deals.
AMONG_FRIENDS = having("race__", shared_start=False, members_only=False)
_RECENT_VISIT = timedelta(hours=1)


class SeatKind(Kind[Seat]):
    """Its subject is the reader's own seat, so it ends if they leave the race."""

    knows_visits = True

    def subjects(self) -> QuerySet[Seat]:
        return Seat.objects.select_related("race", "game__result")

    def seen(self, subject: Seat, notice: Notice) -> bool:
        """While the race's page is open, the seat's `seen_at` stands still."""
        looked = subject.seen_at > notice.posted_at
        return looked or subject.pk in attendance.seats_present([subject.race_id])


class Closing(SeatKind):
    name = "race_closing"
    topic = Topic.TURNS
    icon = "clock"
    is_news = False
    waking_hours_only = True

    def subjects(self) -> QuerySet[Seat]:
        return super().subjects().filter(game=None, race__ended_at=None)

    def message(self, subject: Seat, notice: Notice) -> Message:
        title = gettext("Your race closes in %(time)s") % {
            "time": time_left_text(notice.expires_at)
        }
        return Message(title, against(subject), subject.race.get_absolute_url())


class Results(SeatKind):
    name = "race_results"
    topic = Topic.RESULTS
    icon = "trophy"

    def subjects(self) -> QuerySet[Seat]:
        placed = Seat.objects.filter(race=OuterRef("race"), place__isnull=False).order_by()
        count = placed.values("race").annotate(count=Count("pk")).values("count")
        seats: QuerySet[Any] = super().subjects().annotate(racers=Subquery(count))
        return seats.filter(racers__gt=0)

    def message(self, subject: Any, notice: Notice) -> Message | None:
        if subject.won and subject.racers > 1:
            title = gettext("You won your any-time race")
        elif subject.place:
            title = gettext("Any-time race: %(placing)s") % {
                "placing": placing_text(subject.place, subject.racers)
            }
        else:
            title = gettext("Your any-time race has closed")
        return Message(title, against(subject), subject.race.get_absolute_url())


def remind_of_closing_races() -> None:
    now = timezone.now()
    told = Notice.objects.filter(
        player=OuterRef("player"), kind=Closing.name, subject=OuterRef("pk")
    )
    closing = Race.objects.filter(
        ended_at=None, closes_at__gt=now, closes_at__lte=now + waking_hours.LONGEST_LEAD
    )
    waiting = (
        Closing()
        .subjects()
        .filter(
            AMONG_FRIENDS,
            ~Exists(told),
            race__in=closing,
            player__isnull=False,
            seen_at__lt=now - _RECENT_VISIT,
        )
    )
    seats: list[Any] = list(waiting.values_list("pk", "player", "race__closes_at"))
    zones = waking_hours.zones_of({player for _, player, _ in seats})
    for seat, player, closes_at in seats:
        if waking_hours.is_time_to_remind(closes_at, zones.get(player)):
            posting.post(Closing, {player: seat}, closes_at)


@receiver(race_finished)
def post_results(race: Race, **_: object) -> None:
    if not (race.format.shared_start or race.format.members_only):
        posting.post(Results, seats_by_player(race.seats.all()))


def seats_by_player(seats: QuerySet[Seat]) -> dict[int, int]:
    return dict(seats.exclude(player=None).values_list("player", "pk"))


def against(seat: Seat) -> str:
    rivals = rivals_of(seat)
    return naming(gettext("Against %(names)s"), names=few_nicknames(rivals)) if rivals else ""


def rivals_of(seat: Seat) -> list[Seat]:
    return [other for other in listing.named_seats([seat.race_id]) if other.pk != seat.pk]
