"""What a club tells its members, and its channel on Discord or Slack.

A channel may have readers who are not members, so its links never hold the club's invitation.
"""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from game.clubs import deals
from game.clubs.models import Club, ClubDeal, Member
from game.events.models import Event, Reminder
from game.events.notices import Announcing, Reminding
from game.fault_isolation import try_each
from game.notices import posting, waking_hours
from game.notices.kinds import Kind, Message, naming
from game.notices.models import Destination, Notice
from game.notices.phrases import placing_text, time_left_text
from game.notices.topics import Topic
from game.notices.transports import OUTSIDE
from game.play.phrases import suits_text
from game.preferences.dates import date_text
from game.races import attendance
from game.races.lifecycle import race_finished
from game.races.models import Race, Seat
from game.races.notices import Results, seats_by_player
from game.races.templatetags.races import placed_name

# A member who has stayed away for this long has lost interest, and is not nagged.
_LAPSED = timedelta(days=14)
PODIUM = 3  # how many places a channel is told of


class DealClosing(Kind[Member]):
    """It is sent even if nobody has opened the deal, and only to those who have asked for it."""

    name = "club_deal_closing"
    topic = Topic.CLUB_DEALS
    icon = "clock"
    is_news = False
    waking_hours_only = True

    def subjects(self) -> QuerySet[Member]:
        open_deals = {"race__club_deal__ends_at__gt": timezone.now()}
        own = Seat.objects.filter(player=OuterRef("player"), race__club_deal__club=OuterRef("club"))
        unplayed = Member.objects.filter(~Exists(own.filter(game__isnull=False, **open_deals)))
        return unplayed.select_related("club")

    def message(self, subject: Member, notice: Notice) -> Message | None:
        if deals.closing_time(subject.club) != notice.expires_at:
            return None
        body = gettext("You have not played it yet.")
        return _closing(subject.club, notice, body)


class DealResults(Results):
    name = "club_results"
    lifetime = timedelta(days=1)  # or a daily club's would pile up on the front page

    def subjects(self) -> QuerySet[Seat]:
        members = super().subjects().filter(race__club_deal__club__members__player=F("player"))
        return members.filter(place__isnull=False).select_related("race__club_deal__club")

    def message(self, subject: Any, notice: Notice) -> Message:
        deal, placing = subject.race.club_deal, placing_text(subject.place, subject.racers)
        title = naming(gettext("%(name)s: %(placing)s"), name=deal.club.name, placing=placing)
        return Message(title, _date_text(deal), subject.race.get_absolute_url())


class _OfMatch:
    def describe(self, event: Event) -> Message:
        match = event.club_match
        body = naming("%(club)s · %(suits)s", club=match.club.name, suits=suits_text(match.suits))
        return Message(str(match.title), body, f"{match.club.members_path}#matches")


class MatchReminder(_OfMatch, Reminding):
    name = "club_match"
    standing = Q(event__club_match__club__members__player=F("player"))

    def subjects(self) -> QuerySet[Reminder]:
        return super().subjects().select_related("event__club_match__club")

    def seen(self, subject: Reminder, notice: Notice) -> bool:
        """The player is already in the match's room."""
        if (room := subject.event.club_match.race_id) is None:
            return False
        present = attendance.seats_present([room])
        return Seat.objects.filter(pk__in=present, player=subject.player_id).exists()


class ChannelMatch(_OfMatch, Announcing):
    name = "channel_match"
    channel = "club_match__club__webhook"


class ChannelGreeting(Kind[Club]):
    name = "channel_greeting"
    topic = Topic.EVENTS
    icon = "chat"
    lifetime = timedelta(days=1)

    def subjects(self) -> QuerySet[Club]:
        return Club.objects.all()

    def message(self, subject: Club, notice: Notice) -> Message:
        title = naming(gettext("Hello from %(name)s, on Spider Solitaire"), name=subject.name)
        body = gettext("The club’s results and events will be posted here.")
        return Message(title, body, subject.members_path)


class ChannelDealClosing(Kind[ClubDeal]):
    name = "channel_deal_closing"
    topic = Topic.CLUB_DEALS
    icon = "clock"
    waking_hours_only = True

    def subjects(self) -> QuerySet[ClubDeal]:
        """Those that someone has played, so that an idle club's channel stays quiet."""
        runs = Seat.objects.filter(race=OuterRef("race"), game__isnull=False)
        return ClubDeal.objects.filter(Exists(runs), race__ended_at=None).select_related("club")

    def message(self, subject: ClubDeal, notice: Notice) -> Message | None:
        runs = Seat.objects.filter(race=subject.race_id, game__isnull=False).count()
        if runs >= subject.club.members.count():
            return None
        body = ngettext(
            "%(count)s member has played it.", "%(count)s members have played it.", runs
        )
        return _closing(subject.club, notice, body % {"count": runs})


class ChannelResults(Kind[ClubDeal]):
    name = "channel_results"
    topic = Topic.RESULTS
    icon = "trophy"
    lifetime = timedelta(days=1)

    def subjects(self) -> QuerySet[ClubDeal]:
        return ClubDeal.objects.select_related("club", "race")

    def message(self, subject: ClubDeal, notice: Notice) -> Message | None:
        scored = subject.race.seats.filter(points__gt=0).select_related("player")
        if not (leaders := scored.order_by("place", "pk")[:PODIUM]):
            return None
        title = naming("%(club)s · %(date)s", club=subject.club.name, date=_date_text(subject))
        return Message(title, "\n".join(map(placed_name, leaders)), subject.race.get_absolute_url())


def _closing(club: Club, notice: Notice, body: str) -> Message:
    title, time = (
        gettext("%(name)s: the deal closes in %(time)s"),
        time_left_text(notice.expires_at),
    )
    return Message(naming(title, name=club.name, time=time), body, club.members_path)


def _date_text(deal: ClubDeal) -> str:
    return gettext("Results of %(date)s") % {"date": date_text(deal.last_day, "l j F")}


@receiver(race_finished)
def post_results(race: Race, **_: object) -> None:
    if not race.format.members_only:
        return
    for deal, channel in ClubDeal.objects.filter(race=race).values_list("pk", "club__webhook"):
        posting.post(DealResults, seats_by_player(race.seats.exclude(place=None)))
        if channel:
            posting.post_to_channel(ChannelResults, deal, channel)


def remind_of_closing_deals() -> None:
    asking = Destination.objects.filter(
        player=OuterRef("player"), transport__in=OUTSIDE, **{f"choices__{Topic.CLUB_DEALS}": True}
    )
    active = DealClosing().subjects().filter(Exists(asking), seen_at__gt=timezone.now() - _LAPSED)
    by_club = defaultdict(list)
    for member in active:
        by_club[member.club].append(member)
    try_each(by_club, lambda club: _remind_members(club, by_club[club]))
    for deal in ChannelDealClosing().subjects().filter(club__webhook__isnull=False):
        if waking_hours.is_time_to_remind(deal.ends_at, deal.club.zone):
            posting.post_to_channel(ChannelDealClosing, deal.pk, deal.club.webhook.pk, deal.ends_at)


def _remind_members(club: Club, members: list[Member]) -> None:
    if closes_at := deals.closing_time(club):
        zones = waking_hours.zones_of([member.player_id for member in members])
        due = {
            member.player_id: member.pk
            for member in members
            if waking_hours.is_time_to_remind(closes_at, zones.get(member.player_id))
        }
        posting.remind(DealClosing, due, closes_at)
