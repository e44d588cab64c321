"""Seeds and game records in and out of the command line."""

import json
import sys
from collections import deque
from pathlib import Path

import msgspec

from game.engine.actions import Action, DealRow, Move
from game.engine.board import Board
from game.engine.errors import Malformed
from game.engine.records import (
    MAX_RECORD_BYTES,
    Circumstances,
    IllegalRecord,
    Record,
    read_circumstances,
    read_record,
)
from game.engine.seeds import normalise, probably_meant


def read_seed(typed: str) -> str:
    seed = normalise(typed)
    _suggest(seed)
    return seed


def load_record(name: str) -> Record:
    record = read_record(_read(name))
    if isinstance(record.seed, str) and not record.position:
        _suggest(record.seed)
    return record


def load_game(name: str) -> tuple[Record, Circumstances]:
    """A legal record, and its optional keys. Errors name the file, which may be one of many."""
    data = _read(name)
    try:
        record = read_record(data)
        last_board(record)
    except Malformed as error:
        raise Malformed(f"{name}: {error}") from None
    except IllegalRecord as error:
        error.args = (f"{name}: {error}",)
        raise
    return record, read_circumstances(data, record)


def last_board(record: Record) -> Board:
    """Raises `IllegalRecord`."""
    return deque(record.replay(), maxlen=1)[0].board


def _read(name: str) -> bytes:
    """A file, or standard input for `-`, and no more of it than a record may be."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise Malformed(f"cannot read {name}: {error.strerror}") from None


def _suggest(seed: str) -> None:
    if meant := probably_meant(seed):
        print(f"Did you mean {meant}? Any other spelling deals other cards.", file=sys.stderr)


def print_json(value: object) -> None:
    # Escaped to ASCII, which survives any terminal's encoding.
    print(json.dumps(msgspec.to_builtins(value)))


def in_words(action: Action) -> str:
    if isinstance(action, Move):
        return f"move {action.count} from column {action.source} to column {action.target}"
    return "deal" if isinstance(action, DealRow) else "undo"
