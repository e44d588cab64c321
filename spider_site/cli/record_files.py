"""Game records in and out of the command line."""

import json
import sys
from pathlib import Path

import msgspec

from game.engine.errors import Malformed
from game.engine.records import MAX_RECORD_BYTES, Record, read_record


def load_record(name: str) -> Record:
    """Read a file, or standard input for `-`, and no more of it than a record may be."""
    if name == "-":
        return read_record(sys.stdin.buffer.read(MAX_RECORD_BYTES + 1))
    try:
        with Path(name).open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise Malformed(f"cannot read {name}: {error.strerror}") from None


def print_json(value: object) -> None:
    # Escaped to ASCII, which survives any terminal's encoding.
    print(json.dumps(msgspec.to_builtins(value)))
