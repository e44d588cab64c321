"""Reading and writing games' logs. No other module knows how they are stored.

A live game has an `Entry` row for each entry. The transaction that ends it replaces those with one
`PackedLog` row, which also holds the final state. A game with an empty log has neither.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from django.db import connections
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from game.internals.prepared import prepared
from game.play import packing
from game.play.models import Entry, Game, PackedLog
from game.play.state import LogEntry, LogState
from game.protocol.play import Act, Event

_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


class LoadedGame(NamedTuple):
    game: Game
    state: LogState


class NewEntry(NamedTuple):
    """An entry to be stored as number `seq` of its game's log."""

    game_pk: int
    seq: int
    entry: LogEntry
    received_at: datetime


@dataclass
class Log:
    """A game's log as it was read. A packed one is decoded only as far as it is used."""

    game: Game
    _stored: list[LogEntry] | packing.Packed

    @cached_property
    def entries(self) -> list[LogEntry]:
        return _entries(self._stored)

    @cached_property
    def final(self) -> LogState | None:
        """The stored final state, if `game` has ended and is packed."""
        if isinstance(self._stored, list) or self.game.ended_at is None:
            return None
        return self._stored.final_state(LogState.opening(self.game))

    def latest_state(self) -> LogState:
        return self.final or self.replay()

    def replay(self) -> LogState:
        """Slower than `final`, but with the positions that came before."""
        return reduce(LogState.after, self.entries, LogState.opening(self.game))


def games() -> QuerySet[Game]:
    """Games with all that is needed to present them."""
    return Game.objects.select_related("deal", "player")


@prepared
def games_by_key(pks: Collection[int]) -> QuerySet[Game]:
    return games().filter(pk__in=pks)


def has_entries(count: int = 1, game: str = "pk") -> Q:
    """For a query: the game in the field `game` has at least `count` entries."""
    live = Entry.objects.filter(game=OuterRef(game), seq=count)
    packed = PackedLog.objects.filter(game=OuterRef(game), length__gte=count)
    return Q(Exists(live)) | Q(Exists(packed))


def has_move() -> Q:
    """A condition for a query of games. A hint or a pause is an entry, but not a move."""
    live = Entry.objects.filter(game=OuterRef("pk"), event__regex=r'^\["(move|deal)"')
    return Q(Exists(live)) | Q(result__moves__gt=0)


def last_entry(column: str) -> Subquery:
    """For a query of live games: the `seq` or `at_ms` of the last entry."""
    return Subquery(Entry.objects.filter(game=OuterRef("pk")).order_by("-seq").values(column)[:1])


def read(rows: Iterable[Game]) -> list[Log]:
    """The logs of these games, in one query."""
    wanted = list(rows)
    stored = _read_after({game.pk: 0 for game in wanted})
    return [Log(game, stored[game.pk]) for game in wanted]


def entries_of(game: Game) -> list[LogEntry]:
    return read([game])[0].entries


def load(rows: Iterable[Game]) -> list[LoadedGame]:
    """Each game with its latest state. A packed game is not replayed."""
    return [LoadedGame(log.game, log.latest_state()) for log in read(rows)]


def state_of(game: Game) -> LogState:
    return load([game])[0].state


def has_act(game_pk: int, act: Act) -> bool:
    """Whether an earlier copy of this act is in the log."""
    # In this order: if packing has taken the entry away, the second query sees the packed log.
    if entry := Entry.objects.filter(game=game_pk, seq=act.base + 1).first():
        return entry.act_id == act.id
    packed = PackedLog.objects.filter(game=game_pk).first()
    return packed is not None and packing.unpack(bytes(packed.data)).has_act(act)


def catch_up(known: Collection[LoadedGame]) -> list[LoadedGame]:
    """Fresh copies of those games that have changed in the database."""
    by_pk = {played.game.pk: played for played in known}
    behind, altered = [], []
    for pk, seq, seen_after, *facts in _heads(by_pk):
        game, state = by_pk[pk]
        game.seen_after = seen_after  # nobody needs to be told of this change
        ours = [game.player_id, game.deadline, game.ended_at, game.time_away, game.deal.revealed_at]
        if facts != ours:
            altered.append(pk)
        elif (seq or 0) > state.seq:
            behind.append(by_pk[pk])
    if altered:
        behind += [LoadedGame(game, by_pk[game.pk].state) for game in games_by_key(altered)]
    stored = _read_after({game.pk: state.seq for game, state in behind if not state.over})
    return [
        LoadedGame(game, reduce(LogState.after, _entries(stored[game.pk], state.seq), state))
        for game, state in behind
    ]


@prepared
def _heads(pks: Collection[int]) -> QuerySet[Game, tuple[Any, ...]]:
    return Game.objects.filter(pk__in=pks).values_list(
        *("pk", last_entry("seq"), "seen_after"),
        *("player_id", "deadline", "ended_at", "time_away", "deal__revealed_at"),
    )


def append(batch: Sequence[NewEntry]) -> set[int]:
    """Store entries of different games in one transaction, and say which games took theirs.

    An entry is left out if its place is taken or its game has ended. This is the hot path of the
    whole site, so it is one statement, given straight to the driver: Django would take longer over
    it than the database does.
    """
    database = connections["default"]
    postgres = database.vendor == "postgresql"
    # Whoever ends a game locks its row first. SQLite has only one writer at a time.
    lock = "FOR NO KEY UPDATE OF play_game" if postgres else ""
    moment = database.ops.adapt_datetimefield_value
    rows = [
        (pk, seq, act_id, msgspec.json.encode(event).decode(), at_ms, moment(received_at))
        for pk, seq, (act_id, event, at_ms), received_at in batch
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
    # Not RETURNING: SQLite would take the GIL from the event loop once for every row.
    if stored in (0, len(batch)):
        return {item.game_pk for item in batch[:stored]}
    # A game that was packed just now is missed here. Its sender then finds the act by `has_act`.
    taken = _select(
        "SELECT game_id FROM {rows} JOIN play_entry"
        " ON (game_id, seq, act_id, event, at_ms) = (column1, column2, column3, column4, column5)",
        rows,
    )
    return {pk for (pk,) in taken}


def store_packed(game_pk: int, length: int, data: bytes) -> None:
    """Replace the game's entries, if it has any, with `data` from `packing.pack`.

    Call it in a transaction that has locked or created the game. Calling it again changes nothing.
    """
    with connections["default"].cursor() as cursor:
        cursor.execute(
            "INSERT INTO play_packedlog (game_id, length, data) VALUES (%s, %s, %s)"
            " ON CONFLICT DO NOTHING",
            [game_pk, length, data],
        )
        cursor.execute("DELETE FROM play_entry WHERE game_id = %s", [game_pk])


def ended_but_unpacked(after_pk: int, most: int) -> list[int]:
    """The keys, in order, of games that ended before logs were packed."""
    first_entries = Entry.objects.filter(game__gt=after_pk, seq=1, game__ended_at__isnull=False)
    return list(first_entries.order_by("game").values_list("game", flat=True)[:most])


def _entries(stored: list[LogEntry] | packing.Packed, after: int = 0) -> list[LogEntry]:
    return stored if isinstance(stored, list) else stored.entries()[after:]


def _read_after(seqs: Mapping[int, int]) -> Mapping[int, list[LogEntry] | packing.Packed]:
    """For each game, its entries after that `seq`, or else its whole packed log.

    One statement reads both tables at one moment, so a game that is being packed is in exactly one.
    """
    rows = _select(
        "WITH wanted AS (SELECT * FROM {rows})"
        " SELECT game_id, seq, act_id, event, at_ms, NULL"
        " FROM wanted JOIN play_entry ON game_id = column1 AND seq > column2"
        " UNION ALL SELECT game_id, length, NULL, NULL, NULL, data"
        " FROM wanted JOIN play_packedlog ON game_id = column1 AND length > column2"
        " ORDER BY 1, 2",
        list(seqs.items()),
    )
    stored: dict[int, Any] = defaultdict(list)
    for pk, _, act_id, event, at_ms, data in rows:
        if data is None:
            stored[pk].append(LogEntry(act_id, _EVENTS.decode(event), at_ms))
        else:
            stored[pk] = packing.unpack(data)
    return stored


def _select(statement: str, rows: Sequence[Sequence[Any]]) -> list[Any]:
    if not rows:
        return []
    with connections["default"].cursor() as cursor:
        return list(cursor.execute(*_with_rows(statement, rows, "%s")).fetchall())


def _with_rows(statement: str, rows: Sequence[Sequence[Any]], mark: str) -> tuple[str, list[Any]]:
    """In the statement, `{rows}` becomes a table of these, with columns `column1` and so on."""
    row = f"({', '.join([mark] * len(rows[0]))})"
    table = f"(VALUES {', '.join([row] * len(rows))}) AS given"
    return statement.format(rows=table), list(chain.from_iterable(rows))
