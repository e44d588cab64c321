"""What can be wrong with a game record. The site has its own translated sentence for each."""

import json
from enum import StrEnum

from game.engine.errors import Malformed

_LONGEST_QUOTE = 40


class RecordFault(StrEnum):
    TOO_LARGE = "a record has at most 1 MiB and at most 20,000 actions"
    NOT_A_RECORD = "this is not a Spider record, which is a JSON object with `format` and `suits`"
    NOT_TEXT = "this is not a Spider record, which is JSON in UTF-8, UTF-16 or UTF-32"
    NOT_JSON = (
        "this is no record, or a damaged one: not valid JSON at line %(line)s, column %(column)s"
    )
    MISSING_FIELD = "the record has no `%(key)s`"
    UNKNOWN_FORMAT = "format %(value)s is unknown: this release reads format 1"
    BAD_SUITS = "`suits` must be 1, 2 or 4, not %(value)s"
    BAD_FIELD = "`%(key)s` cannot be %(value)s"
    BAD_ACTION = (
        'action %(number)s, %(value)s, is not ["move", from, count, to], ["deal"] or ["undo"]'
    )
    NO_CARDS = "a record needs a `seed` or a `position`"
    NOT_TEN_COLUMNS = "a position has ten columns and ten face-down counts"
    BAD_FACE_DOWN = "column %(column)s cannot have %(hidden)s of %(cards)s face down"
    BAD_STOCK = "the stock holds up to five rows of ten cards, not %(cards)s"
    NOT_A_CARD = "%(value)s is not a card"
    SURPLUS_CARD = "too many %(card)s for a %(suits)s-suit game"
    BROKEN_RUN = "the missing cards are not whole runs: count the %(card)s"


class BadRecord(Malformed):
    """`facts` fill in the fault's message. `value` is quoted as the file has it, and cut short."""

    def __init__(self, fault: RecordFault, **facts: object) -> None:
        if "value" in facts:
            facts["value"] = _quoted(facts["value"])
        super().__init__(fault.value % facts)
        self.fault, self.facts = fault, facts


def _quoted(value: object) -> str:
    # JSON may hold half a surrogate pair, which can be neither printed nor sent.
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
