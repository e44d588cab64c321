"""Game records: a deal or a position, and the actions played from it, as one JSON object."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from enum import Enum, auto
from typing import Annotated, Any

import msgspec

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.cards import SuitCount
from game.engine.deals import deal
from game.engine.errors import Illegal, Malformed
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.engine.seeds import normalise

RECORD_FORMAT = 1
MAX_RECORD_BYTES = 2**20
MAX_ACTIONS = 20_000

_ClockMs = Annotated[int, msgspec.Meta(ge=0, le=366 * 24 * 3600 * 1000)]


class RecordFault(Enum):
    TOO_LARGE = auto()
    NOT_TEXT = auto()
    NOT_JSON = auto()
    UNKNOWN_FORMAT = auto()
    BAD_FIELD = auto()


class BadRecord(Malformed):
    def __init__(self, fault: RecordFault, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


class IllegalRecord(Exception):
    def __init__(self, number: int, action: Action, cause: Illegal) -> None:
        self.number, self.reason = number, cause.reason
        self.spelled = json.dumps(msgspec.to_builtins(action))
        super().__init__(f"action {number}, {self.spelled}, is illegal: {cause}")


class _Header(msgspec.Struct):
    format: int


class Record(msgspec.Struct, frozen=True, kw_only=True):
    format: int = RECORD_FORMAT
    suits: SuitCount
    seed: str | msgspec.UnsetType | None = msgspec.UNSET
    position: Position | msgspec.UnsetType | None = msgspec.UNSET
    actions: list[Action] = []

    def opening(self) -> Board:
        """The board before the first action. A position prevails over a seed."""
        if isinstance(self.position, Position):
            return self.position.board(self.suits)
        if isinstance(self.seed, str):
            return deal(self.seed, self.suits)
        raise Malformed("a record needs a `seed` or a `position`")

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
    """What a record may say besides, and no replay can check. Times are on the player's clock."""

    started_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    times_ms: list[_ClockMs] = []  # of each action
    time_ms: _ClockMs = 0  # of the end
    paused: bool = False
    assisted: bool = False


def read_record(data: bytes) -> Record:
    """Parse a file as any editor may have saved it. Raises `Malformed`."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(RecordFault.TOO_LARGE, "a record is at most 1 MiB")
    try:
        content = _as_meant(json.loads(data))  # finds the encoding, skips a byte order mark
        if (version := msgspec.convert(content, _Header).format) != RECORD_FORMAT:
            detail = f"format {version} is unknown: this release reads {RECORD_FORMAT}"
            raise BadRecord(RecordFault.UNKNOWN_FORMAT, detail)
        record = msgspec.convert(content, Record)
    except Malformed:
        raise
    except UnicodeError:
        detail = "the record is not Unicode text: save it as UTF-8"
        raise BadRecord(RecordFault.NOT_TEXT, detail) from None
    except RecursionError:
        raise BadRecord(RecordFault.NOT_JSON, "the record is nested too deeply") from None
    except msgspec.ValidationError as error:
        raise BadRecord(RecordFault.BAD_FIELD, f"the record is malformed: {error}") from None
    except ValueError as error:
        raise BadRecord(RecordFault.NOT_JSON, f"the record is not valid JSON: {error}") from None
    if len(record.actions) > MAX_ACTIONS:
        raise BadRecord(RecordFault.TOO_LARGE, f"a record has at most {MAX_ACTIONS:,} actions")
    if isinstance(record.seed, str):
        record = msgspec.structs.replace(record, seed=normalise(record.seed))
    record.opening()
    return record


def read_circumstances(data: bytes, record: Record) -> Circumstances | None:
    """From the data that gave the record. None if it means something else by these keys."""
    try:
        found = msgspec.convert(json.loads(data), Circumstances, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
    return found if len(found.times_ms) in (0, len(record.actions)) else None


def _as_meant(value: Any, key: str = "") -> Any:
    """`" MOVE "` is `"move"`, and `"2"` and `2.0` are 2. Keys that are not ours are left alone."""
    match key, value:
        case "" | "position", dict():
            return {name: _as_meant(item, name) for name, item in value.items() if name}
        case "actions" | "face_down", list():
            return [_as_meant(item, key) for item in value]
        case "format" | "suits" | "actions" | "face_down", str() | float():
            word = str(value).strip().lower()
            if whole := re.fullmatch(r"([-+]?[0-9]{1,9})(\.0*)?", word):
                return int(whole[1])
            return word if isinstance(value, str) else value
        case "seed", int() if not isinstance(value, bool):
            return str(value)
    return value
