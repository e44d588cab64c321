"""Game records: a deal or a position, and the actions played from it, as one JSON object."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.cards import RUNS_TO_WIN, SuitCount
from game.engine.deals import deal
from game.engine.errors import Illegal
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.engine.record_faults import BadRecord, RecordFault
from game.engine.seeds import normalise

RECORD_FORMAT = 1
MAX_RECORD_BYTES = 2**20
MAX_ACTIONS = 20_000

_ClockMs = Annotated[int, msgspec.Meta(ge=0, le=366 * 24 * 3600 * 1000)]
_Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class IllegalRecord(Exception):
    def __init__(self, number: int, action: Action, cause: Illegal) -> None:
        self.number, self.reason = number, cause.reason
        self.spelled = json.dumps(msgspec.to_builtins(action))
        super().__init__(f"action {number}, {self.spelled}, is illegal: {cause}")


class Record(msgspec.Struct, frozen=True, kw_only=True):
    format: int = RECORD_FORMAT
    suits: SuitCount
    seed: str | msgspec.UnsetType | None = msgspec.UNSET
    position: Position | msgspec.UnsetType | None = msgspec.UNSET
    actions: list[Action] = []

    def opening(self) -> Board:
        """The board before the first action. A position takes precedence over a seed."""
        if isinstance(self.position, Position):
            return self.position.board(self.suits)
        if isinstance(self.seed, str):
            return deal(self.seed, self.suits)
        raise BadRecord(RecordFault.NO_CARDS)

    def replay(self) -> Iterator[Playthrough]:
        """The start, then the game after each action. Raises `IllegalRecord`."""
        game = Playthrough.start(self.opening())
        yield game
        for number, action in enumerate(self.actions, start=1):
            try:
                game = game.play(action)
            except Illegal as cause:
                raise IllegalRecord(number, action, cause) from None
            yield game


class Circumstances(msgspec.Struct, frozen=True):
    """A record's optional keys, which a replay cannot check. Times are on the player's clock."""

    started_at: _Moment | None = None
    ended_at: _Moment | None = None
    times_ms: list[_ClockMs] = []  # of each action
    time_ms: _ClockMs = 0  # of the end
    paused: bool = False
    assisted: bool = False
    goal: Annotated[int, msgspec.Meta(ge=1, le=RUNS_TO_WIN)] = RUNS_TO_WIN
    outcome: Literal["won", "stopped", "forfeited", "timed_out"] = "stopped"
    left_out: tuple[str, ...] = ()  # which of those keys were invalid, and so ignored


def read_record(data: bytes) -> Record:
    """Parse a file as any editor may have saved it. Raises `Malformed`."""
    try:
        record = _record_of(_content(data))
    except RecursionError:
        raise BadRecord(RecordFault.NOT_A_RECORD) from None
    record.opening()
    return record


def read_circumstances(data: bytes, record: Record) -> Circumstances:
    """Read from the same data as the record. An invalid key is ignored, and the rest kept."""
    content, found = _content(data), {}
    given = [
        field
        for field in msgspec.structs.fields(Circumstances)
        if field.name != "left_out" and content.get(field.name) is not None
    ]
    for field in given:
        with suppress(msgspec.ValidationError, UnicodeError):
            found[field.name] = msgspec.convert(content[field.name], field.type, strict=False)
    if len(found.get("times_ms", ())) not in (0, len(record.actions)):
        del found["times_ms"]
    left_out = tuple(field.name for field in given if field.name not in found)
    return Circumstances(**found, left_out=left_out)


def _content(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(RecordFault.TOO_LARGE)
    try:
        content = json.loads(data)  # finds the encoding, skips a byte order mark
    except UnicodeError:
        raise BadRecord(RecordFault.NOT_TEXT) from None
    except json.JSONDecodeError as error:
        fault = RecordFault.NOT_JSON if error.pos else RecordFault.NOT_A_RECORD
        raise BadRecord(fault, line=error.lineno, column=error.colno) from None
    except ValueError:  # a number of thousands of digits
        raise BadRecord(RecordFault.NOT_A_RECORD) from None
    if not isinstance(content, dict) or content.keys().isdisjoint(("format", "suits")):
        raise BadRecord(RecordFault.NOT_A_RECORD)
    return content


def _record_of(content: dict[str, Any]) -> Record:
    _field(content, "format", Literal[1], RecordFault.UNKNOWN_FORMAT)
    suits = _field(content, "suits", SuitCount, RecordFault.BAD_SUITS)
    cards: dict[str, Any] = {}
    if content.get("seed") is not None:
        cards["seed"] = normalise(_field(content, "seed", str))
    if content.get("position") is not None:
        parts = _field(content, "position", dict)
        fields = msgspec.structs.fields(Position)
        cards["position"] = Position(*(_field(parts, one.name, one.type) for one in fields))
    return Record(suits=suits, **cards, actions=_actions(content) if "actions" in content else [])


def _field(
    content: dict[str, Any], key: str, kind: Any, fault: RecordFault = RecordFault.BAD_FIELD
) -> Any:
    if key not in content:
        raise BadRecord(RecordFault.MISSING_FIELD, key=key)
    return _read(content[key], key, kind, fault)


def _actions(content: dict[str, Any]) -> list[Action]:
    written = _field(content, "actions", list)
    if len(written) > MAX_ACTIONS:
        raise BadRecord(RecordFault.TOO_LARGE)
    with suppress(msgspec.ValidationError, UnicodeError):  # many times faster than one by one
        return msgspec.convert(written, list[Action])
    return [
        _read(action, "action", Action, RecordFault.BAD_ACTION, number=number)
        for number, action in enumerate(written, start=1)
    ]


def _read(value: Any, key: str, kind: Any, fault: RecordFault, **facts: object) -> Any:
    try:
        return msgspec.convert(_as_meant(value, key), kind)
    except (msgspec.ValidationError, UnicodeError):
        raise BadRecord(fault, key=key, value=value, **facts) from None


def _as_meant(value: Any, key: str) -> Any:
    """`" MOVE "` is `"move"`, and `"2"` and `2.0` are 2."""
    match key, value:
        case "action" | "face_down", list():
            return [_as_meant(item, key) for item in value]
        case "format" | "suits" | "action" | "face_down", str() | float():
            word = str(value).strip().lower()
            if whole := re.fullmatch(r"([-+]?[0-9]{1,9})(\.0*)?", word):
                return int(whole[1])
            return word if isinstance(value, str) else value
        case "seed", int() if not isinstance(value, bool):
            return str(value)
    return value
