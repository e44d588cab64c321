"""A club's live matches. The first member to join one opens its room."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from game.accounts.models import lock_player
from game.clubs.formats.room import ClubRoom
from game.clubs.models import DOUBLE_SUBMISSION, Club, ClubMatch, Member, lock_club
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lifecycle, lobby, matches
from game.races.locking import changing
from game.races.models import Race
from game.races.terms import SPRINT_GOAL, SPRINT_ROUNDS, Terms

MAX_PLANNED = 10
MAX_NOTICE = timedelta(days=365)  # how far ahead a match can be planned
# A match's room can be opened from this long before its time until this long after.
OPEN_BEFORE, OPEN_AFTER = timedelta(minutes=15), timedelta(hours=1)
LONGEST_BREAK = timedelta(minutes=15)  # between two rounds


@transaction.atomic
def plan(member: Member, kind: str, starts_at: datetime | None = None) -> ClubMatch:
    """Plan a match for `starts_at`, or for now. The same request made twice plans one match."""
    club, now = lock_club(member.club_id), timezone.now()
    span = (starts_at, starts_at) if starts_at else (now - DOUBLE_SUBMISSION, now)
    own = club.matches.filter(organiser=member.player, kind=kind)
    if duplicate := own.filter(starts_at__range=span).first():
        return duplicate
    if starts_at and club.matches.filter(starts_at__gt=now).count() >= MAX_PLANNED:
        raise Refused(ErrorCode.TOO_FAST, f"a club has at most {MAX_PLANNED} matches planned")
    if not starts_at:
        # Delete the member's matches whose room was opened on time or later, and expired unused.
        unused = own.filter(race__starts_at=None, race__ended_at__isnull=False)
        unused.filter(race__created_at__gte=F("starts_at")).delete()
    return club.matches.create(
        organiser=member.player, kind=kind, suits=club.suits, starts_at=starts_at or now
    )


def start_now(member: Member, kind: str) -> Race:
    with transaction.atomic():  # so that nothing is listed if its room is refused
        lock_player(member.player)
        race = _room_of(plan(member, kind), member)
    return _seat(race, member)


def enter(match: ClubMatch, member: Member) -> Race:
    """Seat the member in the match's current or next round. Raises `Refused`."""
    with transaction.atomic():
        lock_player(member.player)
        race = _room_of(match, member)
    return _seat(race, member)


def _seat(race: Race, member: Member) -> Race:
    """Seat the member under their club nickname, unless someone in the room has taken it."""
    if race.final and race.phase in (Phase.COUNTDOWN, Phase.RACING):
        return race  # no seat is left to take, but the last round can be watched
    try:
        return matches.join(race, member.player_id, member.nickname)
    except Refused as refusal:
        if refusal.code is not ErrorCode.NAME_TAKEN:
            raise
    return matches.join(race, member.player_id)


def _room_of(match: ClubMatch, member: Member) -> Race:
    """The match's room. If it has none that can be joined, the member opens one as its host."""
    club = lock_club(match.club_id)
    current = club.matches.select_related("race").filter(pk=match.pk).first()
    if current and (room := _round_to_join(current)):
        return room
    if current is None or current.starts_at < timezone.now() - OPEN_AFTER:
        raise Refused(ErrorCode.MATCH_OVER, "that match is no longer on")
    if current.starts_at > timezone.now() + OPEN_BEFORE:
        raise Refused(ErrorCode.NOT_STARTED, "its room is not open yet")
    current.race = lifecycle.arrange(member.player, _terms_of(current, club), race_format=ClubRoom)
    current.save(update_fields=["race"])
    return current.race


def _terms_of(match: ClubMatch, club: Club) -> Terms:
    terms = Terms(suits=match.suits, allow_bots=club.allow_bots)
    if match.kind == ClubMatch.Kind.SPRINT:
        return replace(terms, goal=SPRINT_GOAL, rounds=SPRINT_ROUNDS)
    return terms


def _round_to_join(match: ClubMatch) -> Race | None:
    """The present round in its room, or None if the match needs a room."""
    if match.race is None or match.race.phase is Phase.EXPIRED:
        return None
    present = matches.present_round(match.race)
    return None if _was_warm_up(present, match) else present


def _was_warm_up(present: Race, match: ClubMatch) -> bool:
    """Whether the room was used, and then finished or deserted, before the match was due."""
    if present.starts_at is None or present.starts_at >= match.starts_at:
        return False
    deserted = present.ended_at is not None and not attendance.count(present).seats
    return present.final or deserted


def ban_player(club: Club, player_pk: int) -> None:
    """Ban a removed member from the club's rooms."""
    for match in listed(club):
        if match.race and match.race.phase is not Phase.EXPIRED:
            with changing(matches.present_round(match.race).pk) as race:
                race.bans.get_or_create(player_id=player_pk)
                with suppress(Refused):  # they have no seat, or its race has started
                    lobby.leave(race.pk, player_pk)


def listed(club: Club) -> list[ClubMatch]:
    """The club's matches that are to come or under way."""
    return listed_in([club.pk])


def listed_in(club_pks: Collection[int]) -> list[ClubMatch]:
    now = timezone.now()
    candidates = _due_or_active(club_pks, now - OPEN_AFTER, now - LONGEST_BREAK)
    return [match for match in candidates if _is_on(match)]


@prepared
def _due_or_active(
    club_pks: Collection[int], due_after: datetime, played_after: datetime
) -> QuerySet[ClubMatch]:
    rounds = Race.objects.filter(match=OuterRef("race__match"))
    active = Exists(rounds.filter(Q(ended_at=None) | Q(ended_at__gt=played_after)))
    of_clubs = ClubMatch.objects.filter(club__in=club_pks).select_related("race")
    return of_clubs.filter(Q(starts_at__gt=due_after) | active)


def _is_on(match: ClubMatch) -> bool:
    present, now = _round_to_join(match), timezone.now()
    if present is None:
        return match.starts_at > now - OPEN_AFTER
    abandoned = present.ended_at and present.ended_at < now - LONGEST_BREAK
    return not (abandoned or matches.is_over(present))
