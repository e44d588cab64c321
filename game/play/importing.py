"""Importing a game that was played elsewhere: offline, on another site, or by a program."""

import hashlib
from datetime import UTC, datetime, timedelta
from functools import reduce
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.engine import seeds
from game.engine.errors import Illegal, Reason
from game.engine.positions import Position
from game.engine.records import Circumstances, IllegalRecord, Record
from game.play import dealing, ending, log, packing, replays
from game.play.models import Deal, Game
from game.play.state import LogEntry, LogState
from game.protocol.play import Forfeit, Pause, Resume, Stop

_EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)
_ACT_ID = "imported"


class Replayed(NamedTuple):
    """A legal record, made ready to store."""

    game: Game  # unsaved, and so is its deal
    state: LogState
    packed_log: bytes
    outcome: str
    ended_at: datetime


def same_game(player: User, record: Record, how: Circumstances) -> Game | None:
    """The player's game that this is the record of: imported before, or played here."""
    alike = player.games.filter(
        deal__fingerprint=_fingerprint(record),
        deal__suits=record.suits,
        result__moves=len(record.actions),
    )
    if imported := alike.filter(record_digest=_digest(record, how)).first():
        return imported
    if how.started_at is None or not _EARLIEST <= how.started_at <= timezone.now():
        return None  # a date in year 1 or 9999 could not even be looked up
    game = alike.filter(started_at=how.started_at).first()
    if game is None or Position.of(game.opening()) != Position.of(record.opening()):
        return None
    return game if [action for _, action in replays.timed_actions(game)] == record.actions else None


def replay(record: Record, how: Circumstances, clock_ahead: timedelta = timedelta()) -> Replayed:
    """All the slow work, with no database. Raises `IllegalRecord`.

    `clock_ahead` is how far the device that dated the record is ahead of the server.
    """
    seed = record.seed if isinstance(record.seed, str) else ""
    deal = Deal(seed=seed, suits=record.suits)
    game = Game(
        deal=deal,
        position=deal.position_for(record.opening()),
        mode=Game.Mode.IMPORTED,
        assisted=how.assisted,
        goal=how.goal,
        record_digest=_digest(record, how),
        imported_at=timezone.now(),
    )
    entries, state = _play(game, record, how)
    outcome: str = state.status
    if not state.over:
        given_up = Forfeit() if how.outcome == "forfeited" else Stop()
        entries.append(LogEntry(_ACT_ID, given_up, max(state.last_ms, how.time_ms)))
        state = state.after(entries[-1])
        outcome = how.outcome if how.outcome == "timed_out" else state.status
    game.started_at, ended_at = _dates(how, timedelta(milliseconds=state.last_ms), clock_ahead)
    return Replayed(game, state, packing.pack(entries, state), outcome, ended_at)


@transaction.atomic
def store(player: User, replayed: Replayed) -> Game:
    """Raises `Refused` if the deal is still secret."""
    game, state, packed_log, outcome, ended_at = replayed
    lock_player(player)
    seed, suits = game.deal.seed, game.deal.suits
    game.deal = dealing.typed_deal(seed, suits) if seed else dealing.no_deal(suits)
    dealing.refuse_if_secret(game.deal)
    # Another process may have stored the same record since `same_game` looked.
    if twin := player.games.filter(deal=game.deal, record_digest=game.record_digest).first():
        return twin
    game.player = player
    game.save()
    log.store_packed(game.pk, state.seq, packed_log)
    ending.record(game, state, outcome, ended_at)
    return game


def _play(game: Game, record: Record, how: Circumstances) -> tuple[list[LogEntry], LogState]:
    entries = [LogEntry(_ACT_ID, Pause(), 0), LogEntry(_ACT_ID, Resume(), 0)] if how.paused else []
    state = reduce(LogState.after, entries, LogState.opening(game))
    times = how.times_ms or [0] * len(record.actions)
    for number, (action, at_ms) in enumerate(zip(record.actions, times, strict=True), start=1):
        entries.append(LogEntry(_ACT_ID, action, at_ms))
        try:
            if state.over:  # a sprint ends at its goal, with cards still on the table
                raise Illegal(Reason.GAME_OVER)
            state = state.after(entries[-1])
        except Illegal as cause:
            raise IllegalRecord(number, action, cause) from None
    return entries, state


def _dates(how: Circumstances, length: timedelta, ahead: timedelta) -> tuple[datetime, datetime]:
    """When the game started and ended.

    A missing or future date becomes now, and no earlier. Games are listed by their starts, so those
    from a fast clock stay in the order in which they were sent, whatever their lengths.
    """
    now = timezone.now()
    if how.started_at is None:
        return now, now

    def corrected(moment: datetime) -> datetime:
        # Compared as differences, since a date in year 1 or 9999 cannot be moved.
        return now - min(max(now - moment + ahead, timedelta()), now - _EARLIEST)

    started_at = corrected(how.started_at)
    ended_at = max(started_at + length, corrected(how.ended_at or how.started_at))
    return started_at, min(ended_at, now)


def _fingerprint(record: Record) -> str:
    return seeds.fingerprint(record.seed) if isinstance(record.seed, str) else ""


def _digest(record: Record, how: Circumstances) -> str:
    """Independent of the record's layout. Two games with the same moves differ by their dates."""
    facts = [
        Position.of(record.opening()),
        record.actions,
        how.started_at and how.started_at.timestamp(),
    ]
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()
