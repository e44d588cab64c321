"""A club's live matches. Each is an ordinary unlisted room, opened by the first to come for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from game.accounts.models import lock_player
from game.clubs.membership import DOUBLE_SUBMISSION
from game.clubs.models import Club, ClubMatch, Member, lock_club
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import lifecycle, matches
from game.races.models import Race
from game.races.terms import SPRINT_GOAL, SPRINT_ROUNDS, Terms

MAX_PLANNED = 10
FURTHEST = timedelta(days=365)
DOORS_OPEN = timedelta(minutes=15)  # before its time
AWAITED = timedelta(hours=1)  # after its time, for someone to come
LONGEST = timedelta(hours=6)


@transaction.atomic
def plan(member: Member, kind: str, starts_at: datetime | None = None) -> ClubMatch:
    """For now, unless told when. The same request made twice plans one match."""
    club, now = lock_club(member.club_id), timezone.now()
    span = (starts_at, starts_at) if starts_at else (now - DOUBLE_SUBMISSION, now)
    own = club.matches.filter(organiser=member.player, kind=kind)
    if twin := own.filter(starts_at__range=span).first():
        return twin
    if starts_at and club.matches.filter(starts_at__gt=now).count() >= MAX_PLANNED:
        raise Refused(ErrorCode.TOO_FAST, f"a club has at most {MAX_PLANNED} matches planned")
    if not starts_at:  # it takes the place of any whose room they left unused
        own.filter(race__starts_at=None, race__ended_at__isnull=False).delete()
    return club.matches.create(
        organiser=member.player, kind=kind, suits=club.suits, starts_at=starts_at or now
    )


def start_now(member: Member, kind: str) -> Race:
    with transaction.atomic():  # so that nothing is listed if its room is refused
        lock_player(member.player)
        race = _room_of(plan(member, kind), member)
    return _seat(race, member)


def enter(match: ClubMatch, member: Member) -> Race:
    """A seat in its present or next round. Raises `Refused`."""
    with transaction.atomic():
        lock_player(member.player)
        race = _room_of(match, member)
    return _seat(race, member)


def _seat(race: Race, member: Member) -> Race:
    """Under their name in the club, unless a visitor to the room has taken it."""
    try:
        return matches.join(race, member.player_id, member.nickname)
    except Refused as refusal:
        if refusal.code is not ErrorCode.NAME_TAKEN:
            raise
    return matches.join(race, member.player_id)


def _room_of(match: ClubMatch, member: Member) -> Race:
    """Whoever opens it is its host. A lobby that closed unused is opened again."""
    club = lock_club(match.club_id)
    current = club.matches.select_related("race").filter(pk=match.pk).first()
    if current and (room := _open_room(current)):
        return room
    if current is None or current.starts_at < timezone.now() - AWAITED:
        raise Refused(ErrorCode.MATCH_OVER, "that match is no longer on")
    if current.starts_at > timezone.now() + DOORS_OPEN:
        raise Refused(ErrorCode.NOT_STARTED, "its room is not open yet")
    current.race = lifecycle.arrange(member.player, _terms_of(current))
    current.save(update_fields=["race"])
    return current.race


def _terms_of(match: ClubMatch) -> Terms:
    if match.kind == ClubMatch.Kind.SPRINT:
        return Terms(suits=match.suits, goal=SPRINT_GOAL, rounds=SPRINT_ROUNDS)
    return Terms(suits=match.suits)


def _open_room(match: ClubMatch) -> Race | None:
    return match.race if match.race and match.race.phase is not Phase.EXPIRED else None


def listed(club: Club) -> list[ClubMatch]:
    """Those to come, and those under way."""
    recent = club.matches.filter(starts_at__gt=timezone.now() - LONGEST).select_related("race")
    return [match for match in recent if _is_on(match)]


def _is_on(match: ClubMatch) -> bool:
    room, now = _open_room(match), timezone.now()
    if room is None:
        return match.starts_at > now - AWAITED
    present = matches.present_round(room)
    left_off = present.ended_at and present.ended_at < now - DOORS_OPEN
    return not (left_off or matches.is_over(present))
