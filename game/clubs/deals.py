"""A club's deal of the day or week: an any-time race, which the first visitor opens."""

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
from game.protocol.errors import ErrorCode, Refused
from game.races import lifecycle, lobby
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat
from game.races.roster import Roster
from game.races.terms import Terms

_DAY = timedelta(days=1)


def current(club: Club) -> ClubDeal | None:
    """The deal of this day or week, or None until someone has opened it."""
    for deal in _not_ended(club.pk, timezone.now()):
        deal.club = club
        return deal
    return None


def get_or_open(club: Club) -> ClubDeal | None:
    """None on a day on which the club has no deal."""
    return current(club) or (None if club.rests_today else _open(club.pk))


def on_visit(request: HttpRequest, club: Club) -> ClubDeal | None:
    """Close overdue deals, and return the current one. Only a person's visit opens it."""
    close_overdue(club)
    return current(club) if is_prefetch(request) or is_crawler(request) else get_or_open(club)


@transaction.atomic
def _open(club_pk: int) -> ClubDeal | None:
    club = lock_club(club_pk)
    if deal := current(club):
        return deal
    if (last_day := _last_day_of_next(club)) is None:
        return None
    ends_at, days = _end_of(club, last_day), 7 if club.every == Club.Every.WEEK else 1
    terms = Terms(suits=club.suits, days=days, capacity=MAX_MEMBERS)
    race = lifecycle.arrange(None, terms, race_format=ClubDealRace, closes_at=ends_at)
    return club.deals.create(race=race, last_day=last_day, ends_at=ends_at)


def _last_day_of_next(club: Club) -> date | None:
    """Of the deal that would open now. None on a day on which the club has none."""
    # If the club moves to an earlier time zone, the day that has just ended is not played again.
    ended = club.deals.order_by("-last_day").values_list("last_day", flat=True).first()
    day = max(club.today, (ended or date.min) + _DAY)
    if club.rests_on(day):
        return None
    return day + (6 - day.weekday()) * _DAY if club.every == Club.Every.WEEK else day


def _end_of(club: Club, day: date) -> datetime:
    return datetime.combine(day + _DAY, time(), club.tzinfo).astimezone(UTC)


def closing_time(club: Club) -> datetime | None:
    """Of the present deal, even if nobody has opened it. None if there is none to play."""
    if deal := current(club):
        return None if deal.race.ended_at else deal.ends_at
    last_day = None if club.rests_today else _last_day_of_next(club)
    return _end_of(club, last_day) if last_day else None


def start_attempt(club: Club, player_pk: int) -> Race:
    """Start the member's attempt, unless they have already had it. Raises `Refused`."""
    if (deal := get_or_open(club)) is None:
        raise Refused(ErrorCode.MATCH_OVER, "the club has no deal today")
    race = deal.race
    with changing(race.pk):
        if not race.seats.filter(player=player_pk, game__isnull=False).exists():
            lobby.start(race.pk, player_pk)
    return race


def close_overdue(club: Club) -> None:
    """Call before reading a season, so that it is complete even if the sweep is late."""
    for race in _overdue(club.pk, timezone.now()):
        lifecycle.finish_if_overdue(race)


def drop_if_unplayed(club: Club) -> None:
    """Delete the current deal if nobody has played it, so that the next has the new settings."""
    if deal := current(club):
        with changing(deal.race_id) as race:
            if not race.deal.games.exists():  # a member who left has a game, but no seat
                race.ended_at = timezone.now()
                deal.delete()


def _races_in_use(club: Club) -> list[int]:
    """The races of the club's deals that are open, or whose page someone has open."""
    in_use = Q(ended_at=None) | Q(attendance__lapses_at__gt=timezone.now())
    races = Race.objects.filter(in_use, club_deal__club=club)
    return sorted(set(races.values_list("pk", flat=True)))


def remove_player(club: Club, player_pk: int) -> None:
    """End a leaving member's attempts and delete their seats in open deals, so they get no place.

    Every race in use is announced as changed, which closes the sockets of non-members.
    """
    for race_pk in _races_in_use(club):
        with changing(race_pk) as race:
            if not race.ended_at and (seat := race.seats.filter(player=player_pk).first()):
                if seat.game_id in lock_unfinished_games(race_pk):
                    ending.end(seat.game_id, Game.Outcome.STOPPED)
                seat.delete()
                race.format.gather(race)


def restore_attempts(club: Club, player_pk: int) -> None:
    """Give a returning member their attempt at an open deal back, so they cannot play it twice."""
    runs = Race.objects.filter(club_deal__club=club, ended_at=None, deal__games__player=player_pk)
    for race_pk, game_pk in runs.order_by("pk").values_list("pk", "deal__games"):
        with changing(race_pk) as race:
            if not race.ended_at and not race.seats.filter(player=player_pk).exists():
                seat = Roster(race).seat_for(lobby.admit(race, player_pk))
                seat.game_id = game_pk
                seat.save()


def close_all(club: Club) -> None:
    """Close every open deal at once, and stop the attempts under way."""
    for race_pk in _races_in_use(club):
        with changing(race_pk) as race:
            if not race.ended_at:
                for game_pk in lock_unfinished_games(race_pk):
                    ending.end(game_pk, Game.Outcome.STOPPED)
                race.format.close(race)


def change_nickname(club: Club, player_pk: int, nickname: str) -> None:
    """Change a member's nickname in all the club's deals, past ones too."""
    in_use = _races_in_use(club)
    for race_pk in in_use:
        with changing(race_pk) as race:
            Roster(race).rename_or_number(player_pk, nickname)
    seats = Seat.objects.filter(player=player_pk, race__club_deal__club=club)
    seats.exclude(race__in=in_use).update(nickname=nickname)


@prepared
def _not_ended(club_pk: int, now: datetime) -> QuerySet[ClubDeal]:
    return ClubDeal.objects.filter(club=club_pk, ends_at__gt=now).select_related("race__deal")


@prepared
def _overdue(club_pk: int, now: datetime) -> QuerySet[Race]:
    return Race.objects.filter(club_deal__club=club_pk, ended_at=None, deadline__lte=now)
