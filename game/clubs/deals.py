"""A club's deal of the day or week: an any-time race, opened by the first to come for it."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from game.accounts.crawlers import is_crawler, is_prefetch
from game.clubs.formats.deal import ClubDealRace
from game.clubs.models import MAX_MEMBERS, Club, ClubDeal, lock_club
from game.internals.prepared import prepared
from game.play import ending
from game.play.models import Game
from game.races import lifecycle, lobby
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat
from game.races.roster import Roster
from game.races.terms import Terms

_DAY = timedelta(days=1)


def present(club: Club) -> ClubDeal | None:
    """None until someone has opened it."""
    return next(iter(_running(club.pk, timezone.now())), None)


def open_present(club: Club) -> ClubDeal:
    return present(club) or _open(club.pk)


def on_visit(request: HttpRequest, club: Club) -> ClubDeal | None:
    """Close the last deal and open the present one, though not for a preview or a crawler."""
    close_overdue(club)
    return present(club) if is_prefetch(request) or is_crawler(request) else open_present(club)


@transaction.atomic
def _open(club_pk: int) -> ClubDeal:
    club = lock_club(club_pk)
    if deal := present(club):
        return deal
    # After a move to the west, the day that has just ended is not played again.
    ended = club.deals.order_by("-last_day").values_list("last_day", flat=True).first()
    day = max(club.today, (ended or date.min) + _DAY)
    weekly = club.every == Club.Every.WEEK
    last_day = day + (6 - day.weekday()) * _DAY if weekly else day
    ends_at = datetime.combine(last_day + _DAY, time(), club.tzinfo).astimezone(UTC)
    terms = Terms(suits=club.suits, days=7 if weekly else 1, capacity=MAX_MEMBERS)
    race = lifecycle.arrange(None, terms, race_format=ClubDealRace, closes_at=ends_at)
    return club.deals.create(race=race, last_day=last_day, ends_at=ends_at)


def run(club: Club, player_pk: int) -> Race:
    """Start the member's run, unless they have had it. Raises `Refused`."""
    race = open_present(club).race
    with changing(race.pk):
        if not race.seats.filter(player=player_pk, game__isnull=False).exists():
            lobby.start(race.pk, player_pk)
    return race


def close_overdue(club: Club) -> None:
    """So that a season is whole when it is read, whenever the sweep last came by."""
    for race in _overdue(club.pk, timezone.now()):
        lifecycle.finish_if_overdue(race)


def drop_if_unplayed(club: Club) -> None:
    """The next to come opens another, on the club's new terms."""
    if deal := present(club):
        with changing(deal.race_id) as race:
            if not race.deal.games.exists():  # even a leaver's run, which has no seat
                race.ended_at = timezone.now()
                deal.delete()


def _races_in_use(club: Club) -> list[int]:
    """Those of its deals that are open, or that someone has on a screen."""
    in_use = Q(ended_at=None) | Q(attendance__lapses_at__gt=timezone.now())
    return sorted(
        set(Race.objects.filter(in_use, club_deal__club=club).values_list("pk", flat=True))
    )


def turn_out(club: Club, player_pk: int) -> None:
    """End a leaver's run and take their seat out of the open deals, so that they are not placed.

    Every room in use is announced, and so closes the sockets of whoever is no longer a member.
    """
    for race_pk in _races_in_use(club):
        with changing(race_pk) as race:
            if not race.ended_at and (seat := race.seats.filter(player=player_pk).first()):
                if seat.game_id in lock_unfinished_games(race_pk):
                    ending.end(seat.game_id, Game.Outcome.STOPPED)
                seat.delete()
                race.format.gather(race)


def restore_runs(club: Club, player_pk: int) -> None:
    """A member who left an open deal and returns has the run that they made, and no second one."""
    runs = Race.objects.filter(club_deal__club=club, ended_at=None, deal__games__player=player_pk)
    for race_pk, game_pk in runs.order_by("pk").values_list("pk", "deal__games"):
        with changing(race_pk) as race:
            if not race.ended_at and not race.seats.filter(player=player_pk).exists():
                seat = Roster(race).seat_for(lobby.admit(race, player_pk))
                seat.game_id = game_pk
                seat.save()


def close(club: Club) -> None:
    """At once, with any runs under way, since nobody will be let back to them."""
    for race_pk in _races_in_use(club):
        with changing(race_pk) as race:
            if not race.ended_at:
                for game_pk in lock_unfinished_games(race_pk):
                    ending.end(game_pk, Game.Outcome.STOPPED)
                race.format.close(race)


def show_nickname(club: Club, player_pk: int, nickname: str) -> None:
    """In all its deals, past ones too."""
    in_use = _races_in_use(club)
    for race_pk in in_use:
        with changing(race_pk) as race:
            Roster(race).rename_or_number(player_pk, nickname)
    seats = Seat.objects.filter(player=player_pk, race__club_deal__club=club)
    seats.exclude(race__in=in_use).update(nickname=nickname)


@prepared
def _running(club_pk: int, now: datetime) -> QuerySet[ClubDeal]:
    return ClubDeal.objects.filter(club=club_pk, ends_at__gt=now).select_related("race__deal")


@prepared
def _overdue(club_pk: int, now: datetime) -> QuerySet[Race]:
    return Race.objects.filter(club_deal__club=club_pk, ended_at=None, deadline__lte=now)
