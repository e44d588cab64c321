"""A room as one viewer may see it, in the protocol's terms."""

from datetime import datetime
from typing import Any, NamedTuple, Self, cast

from game.play.presenting import instant, player_info
from game.protocol import PROTOCOL_VERSION
from game.protocol.races import ChatLine, MatchRow, Phase, RaceInfo, Room, SeatInfo, You
from game.races import attendance, lifecycle, rating_conditions
from game.races.clock import Clock, milliseconds
from game.races.models import Seat
from game.races.rooms import RoomFacts, match_info, racer_info
from game.races.terms import COLUMNS

# The terms that are sent just as they are stored.
_TERMS = COLUMNS.intersection(RaceInfo.__struct_fields__)


class RoomView(NamedTuple):
    """All viewers share one, except a racer whose `attempt` runs on a clock of its own."""

    facts: RoomFacts
    attempt: Seat | None
    clock: Clock

    @classmethod
    def of(cls, facts: RoomFacts, player_pk: int | None) -> Self:
        attempt = facts.attempt_of(player_pk)
        return cls(facts, attempt, facts.race.format.clock(facts.race, attempt))

    @property
    def attempt_is_over(self) -> bool:
        return bool(self.attempt and self.attempt.game and self.attempt.game.ended_at)

    @property
    def role(self) -> tuple[bool, Seat | None, bool]:
        """When this changes, the viewer has to be sent the whole room again."""
        return self.facts.has_own_clocks, self.attempt, self.attempt_is_over

    def chat(self) -> list[ChatLine]:
        """Until their own attempt is over, a viewer hears nothing from those who have started."""
        if self.facts.has_own_clocks and not self.attempt_is_over:
            return [line for line in self.facts.chat if not line.spectator]
        return self.facts.chat

    def room(self, now: datetime) -> Room:
        facts, race = self.facts, self.facts.race
        return Room(
            protocol=PROTOCOL_VERSION,
            race=self._race_info(now),
            seats=_seat_infos(facts, replays=race.ended_at is not None or self.attempt_is_over),
            removed_lines=race.removed_lines,
            table=[
                MatchRow(place, racer_info(seat), seat.mark, total, won, gained, before, tie)
                for seat, place, total, won, gained, before, tie in facts.table
            ],
            latecomers=[player_info(one.player, "", one.nickname) for one in facts.latecomers],
            host_present=attendance.has_host(race, facts.seats, facts.headcount.seats),
            host_awaited_until=_instant(race.ended_at and race.ended_at + lifecycle.HOST_ABSENCE),
            highlights=facts.highlights,
        )

    def _race_info(self, now: datetime) -> RaceInfo:
        facts, race, phase = self.facts, self.facts.race, self.clock.phase_at(now)
        host = facts.seating.get(race.host_id or 0)
        unrated_by = race.unrated_by
        if race.starts_at is None:  # what the start would settle
            unrated_by = rating_conditions.unrated_by(race, race.format.staying(facts.seats))
        return RaceInfo(
            **{term: getattr(race, term) for term in _TERMS},
            code=race.code,
            phase=phase,
            suits=race.deal.suit_count,
            ranked=race.ranked,
            shared_start=race.format.shared_start,
            quick=race.format.is_queue,
            time_limit_ms=milliseconds(race.time_limit),
            host=host.pk if host else None,
            created_at=instant(race.created_at),
            gathers_until=_instant(race.gathers_until),
            starts_at=_instant(self.clock.starts_at),
            deadline=_instant(self.clock.deadline),
            closes_at=_instant(race.closes_at),
            fingerprint=race.deal.fingerprint,
            seed=race.deal.seed if phase is Phase.FINISHED else None,
            grade=cast(Any, race.deal.grade or None),
            rematch=facts.following.code if facts.following else None,
            match=match_info(race),
            final=race.final,
            takes_latecomers=race.takes_latecomers,
            unrated_by=cast(Any, unrated_by or None),
            delayed=race.delayed,
        )


def you_in(facts: RoomFacts, player_pk: int | None, *, screen: bool = False) -> You:
    """A big `screen` has no seat, whoever is signed in on it."""
    player = player_pk or 0
    if screen:
        return You(None, None, kicked=False, host=player == facts.race.host_id)
    seat = facts.seating.get(player)
    past = (total.seat for total in facts.table if total.seat.player_id == player)
    marked = seat or next(past, None)
    return You(
        seat=seat.pk if seat else None,
        game=seat.game.public_id if seat and seat.game else None,
        kicked=player in facts.banned,
        blocked=sorted(facts.blocks.get(player, ())),
        host=player == facts.race.host_id,
        waiting=any(one.player_id == player for one in facts.latecomers),
        mark=marked.mark if marked else None,
        requeue=player in facts.absentees and rating_conditions.enough_accounts(facts.seats),
    )


def _seat_infos(facts: RoomFacts, *, replays: bool) -> list[SeatInfo]:
    """With `replays`, the games that have ended are named."""
    if replays not in facts.seat_infos:
        facts.seat_infos[replays] = [
            _seat_info(seat, seat.pk in facts.headcount.seats, replays) for seat in facts.seats
        ]
    return facts.seat_infos[replays]


def _seat_info(seat: Seat, connected: bool, replays: bool) -> SeatInfo:
    game = seat.ghost or seat.game
    return SeatInfo(
        seat=seat.pk,
        player=racer_info(seat),
        ghost=seat.ghost is not None,
        ready=seat.ready,
        present=seat.ghost is not None or connected,
        place=seat.place,
        game=game.public_id if replays and game and game.ended_at else None,
        won=seat.won,
        voided=seat.voided,
        absent=seat.absent,
        mark=seat.mark,
        points=seat.points,
        started=seat.started,
        playing_solo=seat.playing_solo,
        learning=seat.learning and connected and not seat.started,
    )


def _instant(moment: datetime | None) -> int | None:
    return instant(moment) if moment else None
