"""Everything about a room but its games' logs, read together and put in the protocol's terms."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from django.db.models import Exists, OuterRef, QuerySet

from game.play.presenting import instant, player_info
from game.prepared import prepared
from game.protocol import PROTOCOL_VERSION
from game.protocol.races import ChatLine, Phase, RaceInfo, Reaction, Room, SeatInfo, You
from game.races import attendance, lifecycle, series
from game.races.models import Ban, Race, Remark, Seat, banned_from
from game.races.placing import seats_of

CHAT_BACKLOG = 50


@dataclass(frozen=True)
class RoomFacts:
    race: Race
    seats: list[Seat]
    banned: frozenset[int]
    headcount: attendance.Headcount
    processes: frozenset[str]  # that have sockets in it
    wins: Counter[int]
    chat: list[ChatLine]
    absentees: frozenset[int]
    blocks: Mapping[int, frozenset[str]] = field(default_factory=dict)  # the speakers, by blocker

    @cached_property
    def seating(self) -> dict[int, Seat]:
        """The seat of each seated player."""
        return {seat.player_id: seat for seat in self.seats if seat.player_id}

    def room(self, now: datetime) -> Room:
        seats = list(map(self._seat_info, self.seats))
        return Room(PROTOCOL_VERSION, self._race_info(now), seats, self.race.removed_lines)

    def you(self, player_pk: int | None) -> You:
        seat = self.seating.get(player_pk or 0)
        return You(
            seat=seat.pk if seat else None,
            game=seat.game.public_id if seat and seat.game else None,
            kicked=player_pk in self.banned,
            blocked=sorted(self.blocks.get(player_pk or 0, ())),
        )

    def _race_info(self, now: datetime) -> RaceInfo:
        race = self.race
        phase = race.phase_at(now)
        hosts = (seat.pk for seat in self.seats if race.host_id and seat.player_id == race.host_id)
        return RaceInfo(
            code=race.code,
            phase=phase,
            suits=race.deal.suit_count,
            rated=race.rated,
            ranked=race.ranked,
            public=race.public,
            quick=race.quick,
            fair_undo=race.fair_undo,
            hints=race.hints,
            capacity=race.capacity,
            time_limit_ms=round(race.time_limit.total_seconds() * 1000),
            host=next(hosts, None),
            created_at=instant(race.created_at),
            gathers_until=instant(race.gathers_until) if race.gathers_until else None,
            starts_at=instant(race.starts_at) if race.starts_at else None,
            deadline=instant(race.deadline) if race.deadline else None,
            fingerprint=race.deal.fingerprint,
            seed=race.deal.seed if phase is Phase.FINISHED else None,
            grade=cast(Any, race.deal.grade or None),
            rematch=race.rematch.code if race.rematch else None,
        )

    def _seat_info(self, seat: Seat) -> SeatInfo:
        ghost, game = seat.ghost, seat.ghost or seat.game
        return SeatInfo(
            seat=seat.pk,
            player=player_info(ghost.player, ghost.bot) if ghost else player_info(seat.player),
            ghost=ghost is not None,
            ready=seat.ready,
            present=ghost is not None or seat.pk in self.headcount.seats,
            series_wins=self.wins[seat.pk],
            place=seat.place,
            game=game.public_id if game and self.race.ended_at else None,
            won=seat.won,
            voided=seat.voided,
            absent=seat.absent,
        )


def read_room(code: str) -> RoomFacts | None:
    # The race is read first: once it has started, the seats read after it are final.
    race = next(iter(_race(code)), None)
    if race is None:
        return None
    if lifecycle.finish_if_overdue(race):
        return read_room(code)
    seats, reports = seats_of(race), attendance.reports_of(race)
    filling = race.quick and race.phase is Phase.LOBBY
    return RoomFacts(
        race=race,
        seats=seats,
        absentees=frozenset(race.absentees.values_list("pk", flat=True) if filling else ()),
        banned=frozenset(banned_from(race.pk) if race.has_bans else ()),
        headcount=attendance.add_up(reports),
        processes=frozenset(report.process for report in reports),
        wins=series.wins_by_seat(race, seats),
        chat=[_chat_line(remark) for remark in _remarks(race.pk)][::-1] if race.has_chat else [],
    )


@prepared
def _race(code: str) -> QuerySet[Any]:
    bans, chat = (Exists(model.objects.filter(race=OuterRef("pk"))) for model in (Ban, Remark))
    races = Race.objects.select_related("deal", "rematch").defer("deal__solution")
    return races.filter(code=code).annotate(has_bans=bans, has_chat=chat)


@prepared
def _remarks(race_pk: int) -> QuerySet[Remark]:
    remarks = Remark.objects.filter(race=race_pk).select_related("player")
    return remarks.order_by("-pk")[:CHAT_BACKLOG]


def _chat_line(remark: Remark) -> ChatLine:
    return ChatLine(
        id=remark.pk,
        speaker=str(remark.player_id),
        player=player_info(remark.player),
        spectator=remark.from_stands,
        text=remark.text or None,
        reaction=Reaction(remark.reaction) if remark.reaction else None,
    )
