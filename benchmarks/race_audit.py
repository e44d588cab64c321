"""Judges what each client was sent, by the rules of fair play and the stored logs alone.

Views, placing and who may see what are all worked out again here, and not asked of the site.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

from benchmarks.race_clients import Received, Visitor
from benchmarks.race_deduction import RANKS, Deduction
from benchmarks.race_replay import Replay, heights, merit
from game.play.log import has_act
from game.protocol.play import Act
from game.races.models import Race

_FACE = re.compile(r'"[A2-9TJQK][SHDC]"')
_STANDING = re.compile(r'"(place|points|runs|time_ms)": ?[0-9]')


class Audit:
    """Made once the race has ended. `racers` gives the seat of each visitor who has one.

    `delayed` is whether the rules ask for its boards to be held back.
    """

    def __init__(self, race_pk: int, racers: dict[Visitor, int], *, delayed: bool) -> None:
        race = Race.objects.get(pk=race_pk)
        self._racers, self._delayed, self._seed = racers, delayed, race.deal.seed
        self._anytime = not race.format.shared_start
        self._logs = {seat.pk: Replay(race, seat) for seat in race.seats.all() if seat.started}
        self._standings = {seat: log.final_standing(seat) for seat, log in self._logs.items()}
        merits = {seat: merit(standing) for seat, standing in self._standings.items()}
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
            if self._delayed and playing and received.source.startswith("/ws/races/"):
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
            if source.startswith(("/ws/races/", "/ws/games/")) and self._playing_at(at):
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

    def _playing_at(self, moment: float) -> list[Replay]:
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
            if shown_ms > clock_ms or standing["shape"]["heights"] != heights(table):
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
        if self._delayed and playing:
            return log.face_up[seq] & self._public_at(received.at)
        return log.face_up[seq]
