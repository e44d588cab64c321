"""A seat of a finished race, replayed from its stored log with a second copy of the rules.

It takes the opening deal from the engine and nothing else, so that a fault cannot hide itself.
"""

from bisect import bisect_right
from datetime import timedelta
from itertools import accumulate, pairwise
from typing import Any

import msgspec

from benchmarks.race_deduction import RANKS, Json
from game.engine.cards import CARD_TEXT
from game.play.log import entries_of

# Stored times are whole milliseconds.
_ROUNDING = 0.001


class Replay:
    """One racer's table after each entry, in the protocol's own shape."""

    def __init__(self, race: Any, seat: Any) -> None:
        game = seat.game or seat.ghost
        opening, entries = race.deal.board(), entries_of(game)
        if seat.ghost:  # it is played on the race's clock, and as far as the race's deadline
            self._started, self._deadline = race.starts_at.timestamp(), race.ended_at.timestamp()
            length = race.deadline - race.starts_at
            entries = [one for one in entries if timedelta(milliseconds=one.at_ms) <= length]
        else:
            self._started, self._deadline = game.started_at.timestamp(), game.deadline.timestamp()
        self._is_ghost = bool(seat.ghost)
        self.deck = [CARD_TEXT[card] for card in opening.deck]
        self.game_pk, self.actions = game.pk, [entry.event for entry in entries]
        self.events = [msgspec.to_builtins(entry.event) for entry in entries]
        self.ms = [0, *(entry.at_ms for entry in entries)]
        self.tables: list[Json] = [
            {
                "columns": [list(column) for column in opening.columns],
                "face_down": list(opening.face_down),
                "stock": list(opening.stock),
                "runs": [],
            }
        ]
        undoable: list[Json] = []
        for verb, *move in self.events:
            table = self.tables[-1]
            if verb in ("move", "deal"):
                undoable.append(table)
                table = self._after(msgspec.to_builtins(table), move)
            self.tables.append(undoable.pop() if verb == "undo" else table)
        self.face_up = [_face_up(table) for table in self.tables]
        self.seen: list[set[int]] = list(accumulate(self.face_up, lambda seen, shown: seen | shown))
        self._first_seq_with = {
            str(_shape(table)): seq for seq, table in reversed(list(enumerate(self.tables)))
        }
        last = self.events[-1][0] if self.events else ""
        endings = {"stop": "stopped", "forfeit": "forfeited"}
        won = len(self.tables[-1]["runs"]) >= race.goal
        self.status = "won" if won else endings.get(last, "timed_out")

    def seq_at(self, moment: float) -> int:
        """How many entries had reached the server by then, or -1 before the start."""
        if self._is_ghost and moment + _ROUNDING >= self._deadline:
            return len(self.events)  # once the race has ended, a ghost skips to its own end
        return bisect_right(self.ms, self.clock_ms(moment)) - 1

    def clock_ms(self, moment: float) -> float:
        return float(moment + _ROUNDING - self._started) * 1000

    def playing_at(self, moment: float) -> bool:
        """Whether the game had not ended by then. That includes the time before its start."""
        unended = self.status == "timed_out" or self.seq_at(moment) < len(self.events)
        return unended and moment < self._deadline

    def seen_at(self, moment: float) -> set[int]:
        return self.seen[max(0, self.seq_at(moment))]

    def seen_with(self, shape: Json) -> set[int]:
        """The cards seen when the table first had that shape, or all if it never did."""
        seq = self._first_seq_with.get(str(shape))
        return set(range(len(self.deck))) if seq is None else self.seen[seq]

    def view(self, seq: int) -> Json:
        shown = self.face_up[seq]
        faces = [face if card in shown else None for card, face in enumerate(self.deck)]
        return self.tables[seq] | {"faces": faces}

    def final_standing(self, seat: int) -> Json:
        table, reached = self.tables[-1], [self._progress(table) for table in self.tables]
        return {
            "seat": seat,
            "seq": len(self.events),
            "status": self.status,
            "best": max(reached),
            "best_ms": self.ms[reached.index(max(reached))],
            "moves": sum(event[0] in ("move", "deal", "undo") for event in self.events),
            "shape": _shape(table),
        }

    def _after(self, table: Json, move: list[int]) -> Json:
        columns, hidden = table["columns"], table["face_down"]
        if move:
            source, count, target = move
            columns[target] += columns[source][-count:]
            del columns[source][-count:]
        else:
            for column in columns:
                column.append(table["stock"].pop(0))
        for index, column in enumerate(columns):
            if self._links(column[hidden[index] :][-13:]) == 12:
                table["runs"].append(column[-13:])
                del column[-13:]
            hidden[index] = max(0, min(hidden[index], len(column) - 1))
        return table

    def _links(self, cards: list[int]) -> int:
        pairs = pairwise(self.deck[card] for card in cards)
        return sum(a[1] == b[1] and b[0] + a[0] in RANKS for a, b in pairs)

    def _progress(self, table: Json) -> list[int]:
        piles = zip(table["columns"], table["face_down"], strict=True)
        links = sum(self._links(column[hidden:]) for column, hidden in piles)
        return [len(table["runs"]), 44 - sum(table["face_down"]), links]


def heights(table: Json) -> list[int]:
    return [len(column) for column in table["columns"]]


def _shape(table: Json) -> Json:
    return {
        "heights": heights(table),
        "face_down": table["face_down"],
        "runs": len(table["runs"]),
        "deals_left": len(table["stock"]) // 10,
    }


def _face_up(table: Json) -> set[int]:
    piles = zip(table["columns"], table["face_down"], strict=True)
    return set().union(*(column[hidden:] for column, hidden in piles), *table["runs"])


def merit(standing: Json) -> tuple[int, ...]:
    """The higher, the better the place."""
    if standing["status"] == "forfeited":
        return (0,)
    if standing["status"] == "won":
        return (2, -standing["best_ms"])
    return (1, *standing["best"], -standing["best_ms"])
