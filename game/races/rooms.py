"""Everything about a room except its games' logs, read from the database together."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import QuerySet

from game.internals.prepared import prepared
from game.play.presenting import player_info
from game.protocol.common import PlayerInfo
from game.protocol.races import ChatLine, Highlight, MatchInfo, SeatInfo
from game.races import attendance, highlights, matches, points
from game.races.access import race_with_code
from game.races.chat import BACKLOG, chat_line
from game.races.models import Latecomer, Race, Remark, Seat, banned_from, unseated_latecomers
from game.races.placing import seats_of


@dataclass(frozen=True)
class RoomFacts:
    race: Race
    seats: list[Seat]
    banned: frozenset[int]
    headcount: attendance.Headcount
    processes: frozenset[str]  # the web processes that have sockets in the room
    table: list[points.Total]
    highlights: list[Highlight]
    latecomers: list[Latecomer]
    chat: list[ChatLine]
    absentees: frozenset[int]
    following: Race | None  # the next round, or the first of the next match
    members: Container[int] | None = None  # who may see it, or None for anyone
    blocks: Mapping[int, frozenset[str]] = field(default_factory=dict)  # the speakers, by blocker
    # A cache for `RoomView`: the seats' descriptions, with and without their replays.
    seat_infos: dict[bool, list[SeatInfo]] = field(default_factory=dict, compare=False)

    @cached_property
    def seating(self) -> dict[int, Seat]:
        """The seat of each seated player."""
        return {seat.player_id: seat for seat in self.seats if seat.player_id}

    @cached_property
    def awaited(self) -> frozenset[int]:
        """The seats of racers who have yet to open their table. Opening it raises no `version`."""
        playing = (seat for seat in self.seats if seat.game and not seat.game.ended_at)
        return frozenset(seat.pk for seat in playing if seat.awaited)

    @property
    def no_shows(self) -> frozenset[int]:
        return self.awaited - self.headcount.seats

    @property
    def has_own_clocks(self) -> bool:
        """Whether what may be shown depends on how far each viewer's own attempt has got."""
        return not self.race.format.shared_start and self.race.ended_at is None

    def attempt_of(self, player_pk: int | None) -> Seat | None:
        """The player's seat, if it has started on a clock of its own."""
        seat = self.seating.get(player_pk or 0) if self.has_own_clocks else None
        return seat if seat and seat.game else None


def racer_info(seat: Seat) -> PlayerInfo:
    if seat.ghost:
        return player_info(seat.ghost.player, seat.ghost.bot, seat.nickname)
    return player_info(seat.player, "", seat.nickname)


def match_info(race: Race) -> MatchInfo:
    return MatchInfo(race.match.code, race.round, race.match.rounds)


def read_room(code: str, known: RoomFacts | None = None) -> RoomFacts | None:
    """If only the attendance has changed since `known` was read, its seats and chat are reused."""
    race = race_with_code(code)
    if race and known and race.version == known.race.version and not known.awaited:
        return replace(known, race=race, seat_infos={}, **_unversioned(race))
    return facts_of(race) if race else None


def _unversioned(race: Race) -> dict[str, Any]:
    """The facts that can change while the race's `version` stays the same."""
    reports = attendance.reports_of(race)
    return {
        "headcount": attendance.add_up(reports),
        "processes": frozenset(report.process for report in reports),
        "following": matches.following(race),
        "members": race.format.members(race) if race.format.members_only else None,
    }


def facts_of(race: Any) -> RoomFacts:
    """For a race from `access`. Seats are read after it, so a started race has them all."""
    seats = seats_of(race)
    late = list(unseated_latecomers(race).select_related("player")) if race.has_latecomers else []
    remarks = _remarks(race.pk) if race.has_chat else []
    named: list[Seat | Latecomer] = [*seats, *late]
    names = {one.player_id: one.nickname for one in named}
    return RoomFacts(
        race=race,
        seats=seats,
        absentees=frozenset(race.format.absentees(race)),
        banned=frozenset(banned_from(race.pk) if race.has_bans else ()),
        table=points.table_at(race, seats),
        highlights=_highlights(race),
        latecomers=late,
        chat=[
            chat_line(one, one.player, names.get(one.player_id, ""), spectator=one.from_stands)
            for one in reversed(remarks)
        ],
        **_unversioned(race),
    )


def _highlights(race: Race) -> list[Highlight]:
    stored = race.highlights
    if race.round > 1 and race.final and race.ended_at:
        rounds = race.match.races.values_list("highlights", flat=True)
        stored = [one for of_round in rounds for one in of_round]
    return highlights.of_match(msgspec.convert(stored, list[Highlight]))


@prepared
def _remarks(race_pk: int) -> QuerySet[Remark]:
    remarks = Remark.objects.filter(race=race_pk).select_related("player")
    return remarks.order_by("-pk")[:BACKLOG]
