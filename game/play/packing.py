"""The stored form of a finished game's log and final state, and of a deal's solution.

Stored games must stay readable: a change needs a new `VERSION`.
"""

import zlib
from base64 import b85decode, b85encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import accumulate, pairwise, product
from typing import Any, cast

import msgspec

from game.engine.actions import DealRow, Move, Undo
from game.engine.board import Board
from game.engine.playthrough import Done, Playthrough
from game.engine.scoring import Progress
from game.play.state import LogEntry, LogState, Sighting
from game.protocol.play import (
    Act,
    Event,
    Forfeit,
    Hint,
    Pause,
    Redo,
    Resume,
    RevealSeed,
    Status,
    Stop,
)
from game.protocol.races import Milestone

VERSION = 1

# An event's code is its index here. One-card moves, the most common, get codes of one byte.
_EVENTS: tuple[Event, ...] = (
    *(DealRow(), Undo(), Hint(), Pause(), Resume(), RevealSeed(), Stop(), Forfeit()),
    *(Move(s, count, t) for count, s, t in product(range(1, 14), range(10), range(10))),
)
_CODES = {event: code for code, event in enumerate(_EVENTS)}


class Packed(msgspec.Struct, frozen=True, array_like=True):
    """A log, and the state that it leads to. `_steps` are differences from the value before."""

    events: list[int]
    time_steps: list[int]
    act_digests: bytes  # a byte for each id but the last. Whole ids would double the size
    last_act_id: str
    columns: list[bytes]
    face_down: bytes
    stock: bytes
    runs: list[bytes]
    seen_face_down: bytes  # cards that were seen, and then hidden again by an undo
    last_action: int | None
    moves: int
    best: Progress
    best_ms: int
    milestone_steps: tuple[list[int], list[int], list[int]]  # times, runs, cards turned
    status: Status
    last_ms: int
    paused_ms: int
    was_paused: bool
    hinted: bool
    seed_shown: bool
    peeked: bool

    def entries(self) -> list[LogEntry]:
        """Only the last entry has its act's id."""
        timed = zip(self.events, accumulate(self.time_steps), strict=True)
        *earlier, last = (LogEntry("", _EVENTS[code], at_ms) for code, at_ms in timed)
        return [*earlier, last._replace(act_id=self.last_act_id)]

    def has_act(self, act: Act) -> bool:
        """Exact for the last act. An earlier one must have the same action and digest."""
        if act.base >= len(self.act_digests):
            return act.base == len(self.act_digests) and act.id == self.last_act_id
        same_action = act.action in (Redo(), _EVENTS[self.events[act.base]])
        return same_action and self.act_digests[act.base] == _digest(act.id)

    def final_state(self, opening: LogState) -> LogState:
        """The state after the last entry. It has no history, so it cannot be played on."""
        columns, runs = tuple(map(tuple, self.columns)), tuple(map(tuple, self.runs))
        deck = opening.cards.board.deck
        board = Board(deck, columns, tuple(self.face_down), tuple(self.stock), runs)
        seen = board.face_up().union(self.seen_face_down)
        milestones = list(zip(*map(accumulate, self.milestone_steps), strict=True))
        done = None
        if self.last_action is not None:
            done = Done(cast(Move | DealRow, _EVENTS[self.last_action]), board, False, None)
        return LogState(
            cards=Playthrough(board, seen, opening.cards.fair_undo, self.moves, self.peeked, done),
            best=self.best,
            best_ms=self.best_ms,
            milestones=msgspec.convert(milestones, tuple[Milestone, ...]),
            seq=len(self.events),
            last_act_id=self.last_act_id,
            last_ms=self.last_ms,
            status=self.status,
            was_paused=self.was_paused,
            paused_ms=self.paused_ms,
            hinted=self.hinted,
            seed_shown=self.seed_shown,
            goal=opening.goal,
            # A rated race shows only the opening of this game until all of these cards are public.
            sightings=(Sighting(tuple(seen), opening.checkpoint),),
        )


_DECODER = msgspec.msgpack.Decoder(Packed)


def pack(entries: Sequence[LogEntry], final: LogState) -> bytes:
    """Pack a log of at least one entry, with the state that it leads to."""
    cards, board = final.cards, final.cards.board
    times, runs, turned = (_steps(one[part] for one in final.milestones) for part in range(3))
    packed = Packed(
        events=[_CODES[entry.event] for entry in entries],
        time_steps=_steps(entry.at_ms for entry in entries),
        act_digests=bytes(_digest(entry.act_id) for entry in entries[:-1]),
        last_act_id=entries[-1].act_id,
        columns=list(map(bytes, board.columns)),
        face_down=bytes(board.face_down),
        stock=bytes(board.stock),
        runs=list(map(bytes, board.runs)),
        seen_face_down=bytes(sorted(cards.seen - board.face_up())),
        last_action=_CODES[cards.done.action] if cards.done else None,
        moves=cards.moves,
        best=final.best,
        best_ms=final.best_ms,
        milestone_steps=(times, runs, turned),
        status=final.status,
        last_ms=final.last_ms,
        paused_ms=final.paused_ms,
        was_paused=final.was_paused,
        hinted=final.hinted,
        seed_shown=final.seed_shown,
        peeked=cards.peeked,
    )
    return bytes([VERSION]) + zlib.compress(msgspec.msgpack.encode(packed))


def unpack(data: bytes) -> Packed:
    if data[0] != VERSION:
        raise ValueError(f"this release cannot read a log packed in version {data[0]}")
    return _DECODER.decode(zlib.decompress(data[1:]))


def pack_solution(actions: list[Any]) -> str:
    """Pack actions that are given as in JSON, such as `["move", 3, 2, 7]`."""
    codes = [_CODES[action] for action in msgspec.convert(actions, list[Move | DealRow])]
    return b85encode(msgspec.msgpack.encode(codes)).decode()


def unpack_solution(text: str) -> Any:
    codes = msgspec.msgpack.decode(b85decode(text))
    return msgspec.to_builtins([_EVENTS[code] for code in codes])


def _steps(values: Iterable[int]) -> list[int]:
    return [value - before for before, value in pairwise([0, *values])]


def _digest(act_id: str) -> int:
    return sha256(act_id.encode()).digest()[0]
