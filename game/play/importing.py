"""Taking in a game that was played elsewhere: offline, on another site, or by a program."""

import hashlib
from datetime import UTC, datetime, timedelta
from functools import reduce

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.engine.positions import Position
from game.engine.records import Circumstances, Record
from game.play import dealing, ending, log
from game.play.models import Deal, Game
from game.play.state import Line, LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Event, Pause, Resume, Stop

_EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)


def take_in(player: User, record: Record, how: Circumstances) -> Game:
    """Store a legal record, unless the player has sent it before. Raises `Refused`."""
    deal = _deal_of(record)
    opening = Position.of(record.opening())
    whole = bool(deal.seed) and opening == Position.of(deal.board())
    game = Game(
        player=player,
        deal=deal,
        position=None if whole else msgspec.to_builtins(opening),
        mode=Game.Mode.IMPORTED,
        assisted=how.assisted,
        record_digest=_digest(opening, record, how.started_at),
    )
    # Played before the transaction, since SQLite makes every move on the site wait for that.
    lines = _lines(record, how)
    state = reduce(LogState.after, lines, LogState.opening(game))
    if not state.over:
        lines.append(Line("imported", Stop(), max(state.last_ms, how.time_ms)))
        state = state.after(lines[-1])
    duration = timedelta(milliseconds=state.last_ms)
    # The other device's clock may be wrong, and no game ends in the future.
    latest = timezone.now() - duration
    game.started_at = max(_EARLIEST, min(how.started_at or latest, latest))

    same = Q(record_digest=game.record_digest)
    if how.started_at == game.started_at:
        # Our own record of a game that came with no date, and was given one.
        same |= Q(record_digest=_digest(opening, record, None), started_at=game.started_at)
    with transaction.atomic():
        lock_player(player)
        if earlier := player.games.filter(same, deal=deal).first():
            return earlier
        game.save()
        log.store_whole_log(game, lines)
        ending.record(game, state, state.status, game.started_at + duration)
    return game


def _deal_of(record: Record) -> Deal:
    if not isinstance(record.seed, str):
        return dealing.no_deal(record.suits)
    deal = dealing.typed_deal(record.seed, record.suits)
    if deal.secret:
        raise Refused(ErrorCode.FORBIDDEN, "that deal is still secret")
    return deal


def _digest(opening: Position, record: Record, started_at: datetime | None) -> str:
    """The same however the record was saved. Two sittings with the same moves differ by date."""
    moment = started_at and started_at.timestamp()
    return hashlib.sha256(msgspec.json.encode([opening, record.actions, moment])).hexdigest()


def _lines(record: Record, how: Circumstances) -> list[Line]:
    pause: list[tuple[Event, int]] = [(Pause(), 0), (Resume(), 0)] if how.paused else []
    times = how.times_ms or [0] * len(record.actions)
    events = [*pause, *zip(record.actions, times, strict=True)]
    return [Line("imported", event, at_ms) for event, at_ms in events]
