"""Judges what each client was sent, by the rules of fair play and the stored logs alone.

It takes the opening deal from the engine and nothing else: moves, views, placing and who may see
what are all worked out again here, so that a fault in the site cannot hide itself.
"""

import copy
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, count, pairwise
from typing import Any

import msgspec

from benchmarks.race_clients import Received, Visitor
from benchmarks.race_deduction import RANKS, Deduction, Json
from game.engine.cards import CARD_TEXT
from game.play.log import entries_of, has_act
from game.play.models import Game
from game.protocol.play import Act
from game.races.models import Race

_FACE = re.compile(r'"[A2-9TJQK][SHDC]"')
_STANDING = re.compile(r'"(place|points|runs|time_ms)": ?[0-9]')
# Stored times are whole milliseconds.
_ROUNDING = 0.001


class _Log:
    """One racer's table after each entry, in the protocol's own shape."""

    def __init__(self, game: Game) -> None:
        opening, entries = game.deal.board(), entries_of(game)
        self.deck = [CARD_TEXT[card] for card in opening.deck]
        self.game_pk, self.actions = game.pk, [entry.event for entry in entries]
        self.events = [msgspec.to_builtins(entry.event) for entry in entries]
        self.ms = [0, *(entry.at_ms for entry in entries)]
        assert game.deadline
        self._started, self._deadline = game.started_at.timestamp(), game.deadline.timestamp()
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
                table = self._after(copy.deepcopy(table), move)
            self.tables.append(undoable.pop() if verb == "undo" else table)
        self.face_up = [_face_up(table) for table in self.tables]
        self.seen: list[set[int]] = list(accumulate(self.face_up, lambda seen, shown: seen | shown))
        self._first_seq_with = {
            str(_shape(table)): seq for seq, table in reversed(list(enumerate(self.tables)))
        }
        last = self.events[-1][0] if self.events else ""
        endings = {"stop": "stopped", "forfeit": "forfeited"}
        self.status = "won" if len(self.tables[-1]["runs"]) == 8 else endings.get(last, "timed_out")

    def seq_at(self, moment: float) -> int:
        """How many entries had reached the server by then, or -1 before the start."""
        return bisect_right(self.ms, self.clock_ms(moment)) - 1

    def clock_ms(self, moment: float) -> float:
        return (moment + _ROUNDING - self._started) * 1000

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


def _heights(table: Json) -> list[int]:
    return [len(column) for column in table["columns"]]


def _shape(table: Json) -> Json:
    return {
        "heights": _heights(table),
        "face_down": table["face_down"],
        "runs": len(table["runs"]),
        "deals_left": len(table["stock"]) // 10,
    }


def _face_up(table: Json) -> set[int]:
    piles = zip(table["columns"], table["face_down"], strict=True)
    return set().union(*(column[hidden:] for column, hidden in piles), *table["runs"])


def _merit(standing: Json) -> tuple[int, ...]:
    forfeited = standing["status"] == "forfeited"
    return (-1,) if forfeited else (*standing["best"], -standing["best_ms"])


class Audit:
    """Made once the race has ended. `racers` gives the seat of each visitor who has one."""

    def __init__(self, race_pk: int, racers: dict[Visitor, int]) -> None:
        race = Race.objects.get(pk=race_pk)
        self._racers, self._rated, self._seed = racers, race.rated, race.deal.seed
        self._anytime = not race.format.shared_start
        self._logs = {seat.pk: _Log(seat.game) for seat in race.seats.all() if seat.game}
        self._standings = {seat: log.final_standing(seat) for seat, log in self._logs.items()}
        merits = {seat: _merit(standing) for seat, standing in self._standings.items()}
        self._places = {
            seat: 1 + sum(other > merit for other in merits.values())
            for seat, merit in merits.items()
        }
        self.actions = sum(len(log.events) for log in self._logs.values())
        self.checked: Counter[str] = Counter()

    def mismatch(self, visitor: Visitor) -> str | None:
        """Where the client's final view differs from a replay of the logs."""
        standings = {
            seat: {field: standing[field] for field in self._standings[seat]}
            for seat, standing in visitor.standings.items()
        }
        views: dict[str, tuple[Any, Any]] = {
            "standings": (standings, self._standings),
            "places": ({s["seat"]: s["place"] for s in visitor.room["seats"]}, self._places),
            "order": ([self._places[s] for s in visitor.order], sorted(self._places.values())),
        }
        for seat in visitor.watched:
            shown = visitor.boards.get(seat, {}).get("board")
            views[f"board of seat {seat}"] = (shown, self._logs[seat].view(-1))
        if visitor in self._racers:
            own = self._logs[self._racers[visitor]]
            views["own board"] = (visitor.state["board"], own.view(-1))
            acts = map(Act, visitor.acked, count(), own.actions)
            stored = [has_act(own.game_pk, act) for act in acts]
            views["acknowledged acts"] = (stored, [True] * max(len(own.events), len(visitor.acked)))
        wrong = [name for name, (believed, true) in views.items() if believed != true]
        return f"a client has the wrong {', '.join(wrong)}" if wrong else None

    def leaks(self, visitor: Visitor) -> Iterator[str]:
        """One for each face, seed or position that the client was sent before its time."""
        for received in visitor.received:
            playing = self._playing_at(received.at)
            on_socket = received.source.startswith("/ws/")
            self.checked["frames" if on_socket else "pages"] += 1
            if playing and self._seed in received.text:
                yield f"the seed, in {received.source}"
            if self._rated and playing and received.source.startswith("/ws/races/"):
                yield from self._unsafe_positions(received)
            if self._anytime and playing and not self._has_finished(visitor, received.at):
                yield from self._glimpses_ahead(visitor, received)
            elif not on_socket and (self._anytime or not playing):
                continue  # replays are open to them
            stray = len(_FACE.findall(received.text))
            for seat, seq, faces in (
                self._boards_in(received, visitor) if stray and on_socket else ()
            ):
                shown = {card for card, face in enumerate(faces) if face}
                stray -= len(shown)
                self.checked["faces"] += len(shown)
                for card in shown - self._entitled(visitor, seat, seq, received):
                    yield f"card {card} of seat {seat} at seq {seq}, in {received.source}"
            yield from [f"a face outside any board, in {received.source}"] * stray

    def deductions(self, spy: Visitor) -> tuple[int, int]:
        """How many cards a racer saw before the spy might, and of how many it had the rank early.

        A rival might know the cards that they have seen, and anyone those that all racers have.
        """
        logs, own = list(self._logs.values()), self._logs.get(self._racers.get(spy, 0))
        deduction, deck = Deduction(logs[0].tables[0]), logs[0].deck
        at_stake: set[int] = set()
        deduced: set[int] = set()
        for at, source, text in spy.received:
            if source.startswith("/ws/") and self._playing_at(at):
                deduction.read(json.loads(text))
                secret = set().union(*(log.seen_at(at) for log in logs)) - self._public_at(at)
                secret -= own.seen_at(at) if own else set()
                at_stake |= secret
                deduced |= {c for c in secret if deduction.ranks.get(c) == RANKS.index(deck[c][0])}
        return len(at_stake), len(deduced)

    def _public_at(self, moment: float) -> set[int]:
        """The cards that every racer still playing had seen. There must be such a racer."""
        return set.intersection(*(log.seen_at(moment) for log in self._playing_at(moment)))

    def _unsafe_positions(self, received: Received) -> Iterator[str]:
        """Shapes and boards from after their racer saw a card that one still playing had not."""
        message, public = json.loads(received.text), self._public_at(received.at)
        for standing in message.get("standings", ()):
            self.checked["positions"] += 1
            if not self._logs[standing["seat"]].seen_with(standing["shape"]) <= public:
                yield f"the shape of seat {standing['seat']} at seq {standing['seq']}"
        for shown in message.get("boards", ()):
            self.checked["positions"] += 1
            log, seq = self._logs[shown["seat"]], shown["seq"]
            earlier = iter(log.events[:seq])
            if not log.seen[seq] <= public or shown["board"] != log.view(seq):
                yield f"the board of seat {shown['seat']} at seq {seq}"
            elif not all(step in earlier for step in shown.get("steps", ())):
                yield f"a step of seat {shown['seat']} from after seq {seq}"

    def _playing_at(self, moment: float) -> list[_Log]:
        return [log for log in self._logs.values() if log.playing_at(moment)]

    def _has_finished(self, visitor: Visitor, moment: float) -> bool:
        return visitor in self._racers and not self._logs[self._racers[visitor]].playing_at(moment)

    def _glimpses_ahead(self, visitor: Visitor, received: Received) -> Iterator[str]:
        """News of a run from later than the visitor's own clock, which for a stranger is zero."""
        if not received.source.startswith("/ws/races/"):
            if _STANDING.search(received.text):
                yield f"a result, in {received.source}"
            return
        own = self._logs.get(self._racers.get(visitor, 0))
        clock_ms = max(0, own.clock_ms(received.at)) if own else 0
        message = json.loads(received.text)
        for standing in message.get("standings", ()):
            self.checked["positions"] += 1
            log = self._logs[standing["seat"]]
            ended = standing["status"] not in ("waiting", "playing")
            shown_ms = max(log.ms[-1 if ended else standing["seq"]], standing["best_ms"])
            table = log.tables[standing["seq"]]
            if shown_ms > clock_ms or standing["shape"]["heights"] != _heights(table):
                yield f"seat {standing['seat']} at {shown_ms} ms, on a clock at {clock_ms:.0f}"
        for seat in message.get("seats", ()):
            if any(at_ms > clock_ms for at_ms, *_ in seat.get("milestones", ())):
                yield f"the later progress of seat {seat['seat']}"
            if any(seat.get(result) for result in ("place", "won", "points", "game")):
                yield f"the result of seat {seat['seat']}"

    def _boards_in(self, received: Received, visitor: Visitor) -> list[tuple[int, int, list[Any]]]:
        message = json.loads(received.text)
        own = [message["state"] | {"seat": self._racers[visitor]}] if "state" in message else []
        boards = own + message.get("boards", [])
        return [(one["seat"], one["seq"], one["board"]["faces"]) for one in boards]

    def _entitled(self, visitor: Visitor, seat: int, seq: int, received: Received) -> set[int]:
        log, playing = self._logs[seat], self._playing_at(received.at)
        if seq > log.seq_at(received.at):
            return set()
        if received.source.startswith("/ws/games/"):
            return log.face_up[seq]
        restricted = visitor in self._racers or (self._anytime and playing)
        if restricted and not self._has_finished(visitor, received.at):
            return set()
        if self._rated and playing:
            return log.face_up[seq] & self._public_at(received.at)
        return log.face_up[seq]
