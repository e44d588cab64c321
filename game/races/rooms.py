"""Everything about a room but its games' logs, read together and put in the protocol's terms."""

from collections.abc import Container, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, cast

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from game.internals.prepared import prepared
from game.play.presenting import instant, player_info
from game.protocol import PROTOCOL_VERSION
from game.protocol.common import PlayerInfo
from game.protocol.races import (
    ChatLine,
    Highlight,
    MatchInfo,
    MatchRow,
    Phase,
    RaceInfo,
    Reaction,
    Room,
    SeatInfo,
    You,
)
from game.races import attendance, highlights, lifecycle, points, stakes
from game.races.circles import admitted_to
from game.races.models import (
    Ban,
    Latecomer,
    Race,
    Remark,
    Seat,
    banned_from,
    rounds_of,
    unseated_latecomers,
)
from game.races.placing import seats_of

CHAT_BACKLOG = 50


@dataclass(frozen=True)
class RoomFacts:
    race: Race
    seats: list[Seat]
    banned: frozenset[int]
    headcount: attendance.Headcount
    processes: frozenset[str]  # that have sockets in it
    table: list[points.Total]
    highlights: list[Highlight]
    latecomers: list[Latecomer]
    chat: list[ChatLine]
    absentees: frozenset[int]
    admitted: Container[int] | None = None  # a club's members, or None for anyone
    blocks: Mapping[int, frozenset[str]] = field(default_factory=dict)  # the speakers, by blocker
    runner: Seat | None = None  # whose own run in an open any-time race these are seen from
    # Shared with every runner's copy, by whether ended games are named.
    _seat_infos: dict[bool, list[SeatInfo]] = field(default_factory=dict, compare=False)

    @cached_property
    def seating(self) -> dict[int, Seat]:
        """The seat of each seated player."""
        return {seat.player_id: seat for seat in self.seats if seat.player_id}

    @cached_property
    def no_shows(self) -> frozenset[int]:
        """The seats of racers who have not opened their table, and are not in the room either."""
        return frozenset(seat.pk for seat in self.seats if seat.awaited) - self.headcount.seats

    @property
    def staggered(self) -> bool:
        """Whether what may be shown depends on each viewer's own run."""
        return self.race.anytime and self.race.ended_at is None

    @property
    def after_own_run(self) -> bool:
        return bool(self.runner and self.runner.game and self.runner.game.ended_at)

    @property
    def outlook(self) -> tuple[bool, Seat | None, bool]:
        """When it changes, a viewer has to be told everything again."""
        return self.staggered, self.runner, self.after_own_run

    def seen_by(self, player_pk: int | None) -> "RoomFacts":
        """An open any-time race is a lobby to all but a racer who has started, whose race it is."""
        if not self.staggered:
            return self
        seat = self.seating.get(player_pk or 0)
        runner = seat if seat and seat.game else None
        if runner not in self._outlooks:
            self._outlooks[runner] = self._seen_from(runner)
        return self._outlooks[runner]

    @cached_property
    def _outlooks(self) -> dict[Seat | None, "RoomFacts"]:
        return {}

    def _seen_from(self, runner: Seat | None) -> "RoomFacts":
        race, game = copy(self.race), runner.game if runner else None
        race.starts_at, race.deadline = (game.started_at, game.deadline) if game else (None, None)
        chat = [line for line in self.chat if not line.spectator or (game and game.ended_at)]
        return replace(self, race=race, chat=chat, runner=runner)

    def room(self, now: datetime) -> Room:
        ended_at = self.race.ended_at
        return Room(
            protocol=PROTOCOL_VERSION,
            race=self._race_info(now),
            seats=self._seats_told(),
            removed_lines=self.race.removed_lines,
            table=[
                MatchRow(place, racer_info(seat), seat.mark, total, won, gained, before, tie)
                for seat, place, total, won, gained, before, tie in self.table
            ],
            latecomers=[player_info(one.player, "", one.nickname) for one in self.latecomers],
            host_present=attendance.has_host(self.race, self.seats, self.headcount.seats),
            host_awaited_until=instant(ended_at + lifecycle.HOST_ABSENCE) if ended_at else None,
            highlights=self.highlights,
        )

    def you(self, player_pk: int | None) -> You:
        player = player_pk or 0
        seat = self.seating.get(player)
        past = (total.seat for total in self.table if total.seat.player_id == player)
        marked = seat or next(past, None)
        return You(
            seat=seat.pk if seat else None,
            game=seat.game.public_id if seat and seat.game else None,
            kicked=player in self.banned,
            blocked=sorted(self.blocks.get(player, ())),
            host=player == self.race.host_id,
            waiting=any(one.player_id == player for one in self.latecomers),
            mark=marked.mark if marked else None,
            requeue=player in self.absentees and stakes.kept_for_accounts(self.race, self.seats),
        )

    def screen_of(self, player_pk: int | None) -> You:
        """A big screen has no seat, whoever is signed in on it."""
        return You(None, None, kicked=False, host=self.you(player_pk).host)

    def _race_info(self, now: datetime) -> RaceInfo:
        race = self.race
        phase, following = race.phase_at(now), race.rematch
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
            rematch=following.code if following and following.phase is not Phase.EXPIRED else None,
            goal=race.goal,
            match=match_info(race),
            final=race.final,
            takes_latecomers=race.takes_latecomers,
            days=race.days,
            closes_at=instant(race.closes_at) if race.closes_at else None,
            allow_bots=race.allow_bots,
            unrated_by=cast(Any, self._unrated_by() or None),
        )

    def _unrated_by(self) -> str:
        """In the lobby, what the start would settle with the racers who will stay."""
        if self.race.starts_at:
            return self.race.unrated_by
        leaving = stakes.giving_way(self.race, self.seats)
        return stakes.unrated_by(self.race, (seat for seat in self.seats if seat not in leaving))

    def _seats_told(self) -> list[SeatInfo]:
        shown = self.race.ended_at is not None or self.after_own_run
        if shown not in self._seat_infos:
            wins = {points.holder(total.seat): total.wins for total in self.table}
            self._seat_infos[shown] = [
                self._seat_info(seat, wins.get(points.holder(seat), 0), shown)
                for seat in self.seats
            ]
        return self._seat_infos[shown]

    def _seat_info(self, seat: Seat, wins: int, shown: bool) -> SeatInfo:
        game = seat.ghost or seat.game
        return SeatInfo(
            seat=seat.pk,
            player=racer_info(seat),
            ghost=seat.ghost is not None,
            ready=seat.ready,
            present=seat.ghost is not None or seat.pk in self.headcount.seats,
            series_wins=wins,
            place=seat.place,
            game=game.public_id if shown and game and game.ended_at else None,
            won=seat.won,
            voided=seat.voided,
            absent=seat.absent,
            mark=seat.mark,
            points=seat.points,
            started=seat.started,
            playing_solo=seat.playing_solo,
        )


def racer_info(seat: Seat) -> PlayerInfo:
    if seat.ghost:
        return player_info(seat.ghost.player, seat.ghost.bot, seat.nickname)
    return player_info(seat.player, "", seat.nickname)


def match_info(race: Race) -> MatchInfo:
    return MatchInfo(race.match_code, race.round, race.rounds)


def read_room(code: str) -> RoomFacts | None:
    # The race is read first: once it has started, the seats read after it are final.
    race = next(iter(_race(code)), None)
    if race is None:
        return None
    if lifecycle.finish_if_overdue(race):
        return read_room(code)
    seats, reports = seats_of(race), attendance.reports_of(race)
    filling = race.quick and race.phase is Phase.LOBBY
    late = list(unseated_latecomers(race).select_related("player")) if race.has_latecomers else []
    remarks = _remarks(race.pk) if race.has_chat else []
    named: list[Seat | Latecomer] = [*seats, *late]
    names = {one.player_id: one.nickname for one in named}
    return RoomFacts(
        race=race,
        seats=seats,
        absentees=frozenset(race.absentees.values_list("pk", flat=True) if filling else ()),
        banned=frozenset(banned_from(race.pk) if race.has_bans else ()),
        headcount=attendance.add_up(reports),
        processes=frozenset(report.process for report in reports),
        table=points.table_at(race, seats),
        highlights=_highlights(race),
        latecomers=late,
        admitted=admitted_to(race),
        chat=[_chat_line(remark, names) for remark in reversed(remarks)],
    )


def _highlights(race: Race) -> list[Highlight]:
    stored = race.highlights
    if race.series_id and race.final and race.ended_at:
        rounds = rounds_of(race.match_pk).values_list("highlights", flat=True)
        stored = [one for of_round in rounds for one in of_round]
    return highlights.of_match(msgspec.convert(stored, list[Highlight]))


@prepared
def _race(code: str) -> QuerySet[Any]:
    bans, chat, late = (
        Exists(model.objects.filter(race=OuterRef("pk"))) for model in (Ban, Remark, Latecomer)
    )
    races = Race.objects.select_related("deal", "rematch", "series").defer("deal__solution")
    return races.filter(code=code).annotate(has_bans=bans, has_chat=chat, has_latecomers=late)


@prepared
def _remarks(race_pk: int) -> QuerySet[Remark]:
    remarks = Remark.objects.filter(race=race_pk).select_related("player")
    return remarks.order_by("-pk")[:CHAT_BACKLOG]


def _chat_line(remark: Remark, nicknames: Mapping[int | None, str]) -> ChatLine:
    return ChatLine(
        id=remark.pk,
        speaker=str(remark.player_id),
        player=player_info(remark.player, "", nicknames.get(remark.player_id, "")),
        spectator=remark.from_stands,
        text=remark.text or None,
        reaction=Reaction(remark.reaction) if remark.reaction else None,
    )
