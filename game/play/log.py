"""Reading and appending to games' logs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import reduce
from itertools import accumulate, chain
from typing import Any, NamedTuple

import msgspec
from django.db import connections
from django.db.models import OuterRef, QuerySet, Subquery

from game.internals.prepared import prepared
from game.play.models import Entry, Game
from game.play.state import Line, LogState
from game.protocol.play import Event

_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


class Played(NamedTuple):
    game: Game
    state: LogState


class Appendage(NamedTuple):
    """A line that wants to be number `seq` in its game's log."""

    game_pk: int
    seq: int
    line: Line
    received_at: datetime


def games() -> QuerySet[Game]:
    """Games with all that is needed to present them."""
    return Game.objects.select_related("deal", "player")


@prepared
def games_by_key(pks: Collection[int]) -> QuerySet[Game]:
    return games().filter(pk__in=pks)


def lines_of(game: Game) -> list[Line]:
    return _lines_after({game.pk: 0})[game.pk]


def lines_of_each(rows: Iterable[Game]) -> Mapping[int, list[Line]]:
    """By the games' keys, in one query."""
    return _lines_after({game.pk: 0 for game in rows})


def line_at(game_pk: int, seq: int) -> Line | None:
    entry = Entry.objects.filter(game_id=game_pk, seq=seq).first()
    return Line(entry.act_id, _EVENTS.decode(entry.event), entry.at_ms) if entry else None


def states_of(game: Game) -> Iterator[LogState]:
    """The opening, then the state after each entry."""
    return accumulate(lines_of(game), LogState.after, initial=LogState.opening(game))


def state_of(game: Game) -> LogState:
    return load([game])[0].state


def load(rows: Iterable[Game]) -> list[Played]:
    return _read_on([Played(game, LogState.opening(game)) for game in rows])


def catch_up(known: Collection[Played]) -> list[Played]:
    """Fresh copies of those games that have changed in the database."""
    by_pk = {played.game.pk: played for played in known}
    behind, altered = [], []
    for pk, seq, seen_after, *facts in _heads(by_pk):
        game, state = by_pk[pk]
        game.seen_after = seen_after  # which is no news to anyone
        held = [game.player_id, game.deadline, game.ended_at, game.time_away, game.deal.revealed_at]
        if facts != held:
            altered.append(pk)
        elif (seq or 0) > state.seq:
            behind.append(by_pk[pk])
    if altered:
        behind += [Played(game, by_pk[game.pk].state) for game in games_by_key(altered)]
    return _read_on(behind)


@prepared
def _heads(pks: Collection[int]) -> QuerySet[Game, tuple[Any, ...]]:
    last_seq = Entry.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    return Game.objects.filter(pk__in=pks).values_list(
        *("pk", Subquery(last_seq), "seen_after"),
        *("player_id", "deadline", "ended_at", "time_away", "deal__revealed_at"),
    )


def append(batch: Sequence[Appendage]) -> set[int]:
    """Store lines of different games in one transaction, and say which games took theirs.

    A line is left out if its place is taken or its game has ended. This is the hot path of the
    whole site, so it is one statement, given straight to the driver: Django would take longer over
    it than the database does.
    """
    database = connections["default"]
    postgres = database.vendor == "postgresql"
    # Whoever ends a game locks its row first. SQLite has only one writer at a time.
    lock = "FOR NO KEY UPDATE OF play_game" if postgres else ""
    moment = database.ops.adapt_datetimefield_value
    rows = [
        (pk, seq, line.act_id, _spell(line.event), line.at_ms, moment(received_at))
        for pk, seq, line, received_at in batch
    ]
    insert = _with_rows(
        "INSERT INTO play_entry (game_id, seq, act_id, event, at_ms)"
        " SELECT id, column2, column3, column4, column5"
        " FROM {rows} JOIN play_game ON id = column1"
        " WHERE ended_at IS NULL AND (deadline IS NULL OR deadline > column6)"
        f" ORDER BY id {lock} ON CONFLICT DO NOTHING",
        rows,
        "%s" if postgres else "?",
    )
    database.ensure_connection()
    with database.wrap_database_errors:
        stored = database.connection.execute(*insert).rowcount
    # Not RETURNING: SQLite would take the interpreter from the event loop once for every row.
    if stored in (0, len(batch)):
        return {item.game_pk for item in batch[:stored]}
    taken = _select(
        "SELECT game_id FROM {rows} JOIN play_entry"
        " ON (game_id, seq, act_id, event, at_ms) = (column1, column2, column3, column4, column5)",
        rows,
    )
    return {pk for (pk,) in taken}


def store_whole_log(game: Game, lines: Iterable[Line]) -> None:
    """For a new game that was played elsewhere, as a bot's is."""
    store_packed(game, pack(lines))


def pack(lines: Iterable[Line]) -> str:
    """A whole log as one JSON value, which can be made before a transaction begins."""
    rows = [(act_id, _spell(event), at_ms) for act_id, event, at_ms in lines]
    return msgspec.json.encode(rows).decode()


def store_packed(game: Game, packed: str) -> None:
    """The database unpacks it in one statement, so Python does nothing under the write lock."""
    database = connections["default"]
    rows = (
        "seq, value->>0, value->>1, (value->>2)::bigint"
        " FROM jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS line (value, seq)"
        if database.vendor == "postgresql"
        else "key + 1, json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
        " json_extract(value, '$[2]') FROM json_each(%s)"
    )
    insert = f"INSERT INTO play_entry (game_id, seq, act_id, event, at_ms) SELECT %s, {rows}"
    with database.cursor() as cursor:
        cursor.execute(insert, [game.pk, packed])


def _spell(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def _read_on(behind: Sequence[Played]) -> list[Played]:
    lines = _lines_after({game.pk: state.seq for game, state in behind})
    return [Played(game, reduce(LogState.after, lines[game.pk], state)) for game, state in behind]


def _lines_after(seqs: Mapping[int, int]) -> dict[int, list[Line]]:
    lines: dict[int, list[Line]] = defaultdict(list)
    entries = _select(
        "SELECT game_id, act_id, event, at_ms"
        " FROM {rows} JOIN play_entry ON game_id = column1 AND seq > column2"
        " ORDER BY game_id, seq",
        list(seqs.items()),
    )
    for pk, act_id, event, at_ms in entries:
        lines[pk].append(Line(act_id, _EVENTS.decode(event), at_ms))
    return lines


def _select(statement: str, rows: Sequence[Sequence[Any]]) -> list[Any]:
    if not rows:
        return []
    with connections["default"].cursor() as cursor:
        return list(cursor.execute(*_with_rows(statement, rows, "%s")).fetchall())


def _with_rows(statement: str, rows: Sequence[Sequence[Any]], blank: str) -> tuple[str, list[Any]]:
    """In the statement, `{rows}` becomes a table of these, with columns `column1` and so on."""
    row = f"({', '.join([blank] * len(rows[0]))})"
    table = f"(VALUES {', '.join([row] * len(rows))}) AS given"
    return statement.format(rows=table), list(chain.from_iterable(rows))
