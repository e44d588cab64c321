"""Seeds: the text that names a deal."""

import hashlib
import re
import secrets
import unicodedata
from enum import StrEnum

from game.engine.errors import Malformed

MAX_SEED_LENGTH = 100
PYSOL_PREFIX = "pysol:"
# As in "14934", "# 14934", "game no. 14,934" or "n° 14 934".
_DEAL_NUMBER = re.compile(
    r"\s* (?:game|deal|partie|donne)? \s* (?:[#+№]|n[o°º]\.?|number)? \s*"
    r"(\d+ | \d{1,3} (?:[\s,.'’_]\d{3})+) \.?",
    re.VERBOSE,
)
_NEARLY_PYSOL = re.compile(r"\W*py[\W_]?sol[\W_]?(?:fc)?[\W_]*(.*?)\W*")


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
        if seed := _pysol_seed(folded.removeprefix(PYSOL_PREFIX)):
            return seed
        raise BadSeed(SeedFault.BAD_NUMBER)
    # Folding can lengthen (ß becomes ss), and the result must itself be a valid seed.
    return folded if len(folded) <= MAX_SEED_LENGTH else text


def probably_meant(seed: str) -> str | None:
    """Suggests `pysol:14934` for `PySol 14934`, which is a different seed with other cards."""
    folded = _fold(seed.strip())
    if folded.startswith(PYSOL_PREFIX) or len(folded) > MAX_SEED_LENGTH:
        return None
    nearly = _NEARLY_PYSOL.fullmatch(folded)
    return _pysol_seed(nearly[1]) if nearly else None


def seed_bytes(seed: str) -> bytes:
    """What is hashed: the same for every spelling of a seed."""
    return _fold(normalise(seed)).encode()


def fingerprint(seed: str) -> str:
    return hashlib.sha256(seed_bytes(seed)).hexdigest()


def _pysol_seed(number: str) -> str | None:
    found = _DEAL_NUMBER.fullmatch(number)
    value = int(re.sub(r"\D", "", found[1])) if found else 0
    return f"{PYSOL_PREFIX}{value}" if 1 <= value < 10**20 else None


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())
