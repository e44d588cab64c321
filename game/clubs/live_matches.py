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
from game.clubs.models import Club, ClubMatch, Member, lock_club
from game.events import planning
from game.events.planning import Plan
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lifecycle, lobby, matches
from game.races.locking import changing
from game.races.models import Race
from game.races.terms import SPRINT_GOAL, SPRINT_ROUNDS, Terms

MAX_PLANNED = 10
_USUAL_LENGTH = timedelta(minutes=30)  # for calendars
# A match's room can be opened from this long before its time until this long after.
OPEN_BEFORE, OPEN_AFTER = timedelta(minutes=15), timedelta(hours=1)
LONGEST_BREAK = timedelta(minutes=15)  # between two rounds


@transaction.atomic
def plan(member: Member, kind: str, chosen: Plan) -> ClubMatch:
    """The same request made twice plans one match."""
    club, now = lock_club(member.club_id), timezone.now()
    of_kind = club.matches.filter(kind=kind)
    if duplicate := of_kind.filter(**planning.same_as(member.player, chosen)).first():
        return duplicate
    planned = club.matches.filter(Q(event__starts_at__gt=now) | ~Q(event__repeat=""))
    if (chosen.starts_at or chosen.repeat) and planned.count() >= MAX_PLANNED:
        raise Refused(ErrorCode.TOO_FAST, f"a club has at most {MAX_PLANNED} matches planned")
    if not chosen.starts_at:
        # Delete the member's matches whose room was opened on time or later, and expired unused.
        own = of_kind.filter(event__organiser=member.player, event__repeat="")
        unused = own.filter(race__starts_at=None, race__ended_at__isnull=False)
        unused.filter(race__created_at__gte=F("event__starts_at")).delete()
    event = planning.create(member.player, chosen, _USUAL_LENGTH, club.members_path)
    return club.matches.create(event=event, kind=kind, suits=club.suits)


def start_now(member: Member, kind: str, chosen: Plan | None = None) -> Race:
    with transaction.atomic():  # so that nothing is listed if its room is refused
        lock_player(member.player)
        race = _room_of(plan(member, kind, chosen or Plan()), member)
    return _seat(race, member)


def move_on_repeats() -> None:
    """Give each repeating match that is over its next date."""
    begun = ClubMatch.objects.filter(event__starts_at__lte=timezone.now()).exclude(event__repeat="")
    locked = begun.select_related("event").select_for_update(of=["self", "event"])

    @transaction.atomic
    def move_on(match_pk: int) -> None:
        for match in locked.filter(pk=match_pk):
            if not _is_on(match):
                planning.move_on(match.event)
                match.race = None
                match.save(update_fields=["race"])

    try_each(begun.values_list("pk", flat=True), move_on)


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
    current = club.matches.select_related("race", "event").filter(pk=match.pk).first()
    if current and (room := _round_to_join(current)):
        return room
    if current is None or current.event.starts_at < timezone.now() - OPEN_AFTER:
        raise Refused(ErrorCode.MATCH_OVER, "that match is no longer on")
    if current.event.starts_at > timezone.now() + OPEN_BEFORE:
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
    if present.starts_at is None or present.starts_at >= match.event.starts_at:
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
    found = listed_in([club.pk])
    for match in found:
        match.club = club
    return found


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
    of_clubs = ClubMatch.objects.filter(club__in=club_pks).select_related("race", "event")
    return of_clubs.filter(Q(event__starts_at__gt=due_after) | active)


def _is_on(match: ClubMatch) -> bool:
    present, now = _round_to_join(match), timezone.now()
    if present is None:
        return match.event.starts_at > now - OPEN_AFTER
    abandoned = present.ended_at and present.ended_at < now - LONGEST_BREAK
    return not (abandoned or matches.is_over(present))
