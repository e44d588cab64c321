"""Seeds: the text that names a deal."""

import hashlib
import re
import secrets
import unicodedata
from enum import StrEnum

from game.engine.errors import Malformed

MAX_SEED_LENGTH = 100
PYSOL_PREFIX = "pysol:"


class SeedFault(StrEnum):
    EMPTY = "a seed cannot be empty"
    TOO_LONG = f"a seed has at most {MAX_SEED_LENGTH} characters"
    NOT_TEXT = "a seed must be valid text, with no null character"
    BAD_NUMBER = "a PySol deal is written pysol:N, where N is at least 1 and has at most 20 digits"


class BadSeed(Malformed):
    def __init__(self, fault: SeedFault) -> None:
        super().__init__(fault.value)
        self.fault = fault


def pick_seed() -> str:
    return secrets.token_hex(16)


def normalise(typed: str) -> str:
    """The spelling under which a seed is shown and stored. Raises `BadSeed`."""
    text = unicodedata.normalize("NFC", typed.strip())
    if not text:
        raise BadSeed(SeedFault.EMPTY)
    if len(text) > MAX_SEED_LENGTH:
        raise BadSeed(SeedFault.TOO_LONG)
    if re.search(r"[\0\ud800-\udfff]", text):
        raise BadSeed(SeedFault.NOT_TEXT)
    folded = _fold(text)
    if folded.startswith(PYSOL_PREFIX):
        number = re.fullmatch(r"0*([1-9][0-9]{0,19})", folded.removeprefix(PYSOL_PREFIX))
        if number is None:
            raise BadSeed(SeedFault.BAD_NUMBER)
        return PYSOL_PREFIX + number[1]
    # Folding can lengthen (ß becomes ss), and the result must itself be a valid seed.
    return folded if len(folded) <= MAX_SEED_LENGTH else text


def seed_bytes(seed: str) -> bytes:
    """What is hashed: the same for every spelling of a seed."""
    return _fold(normalise(seed)).encode()


def fingerprint(seed: str) -> str:
    return hashlib.sha256(seed_bytes(seed)).hexdigest()


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())
