"""The form that takes a game record, pasted or as a file, and its error messages."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine.errors import Reason
from game.engine.record_faults import BadRecord, RecordFault
from game.engine.records import MAX_RECORD_BYTES, IllegalRecord, read_circumstances, read_record
from game.engine.seeds import BadSeed, SeedFault
from game.play.forms import SEED_FAULTS

_CENTURY_MS = 100 * 366 * 24 * 3600 * 1000
FAULTS = {
    RecordFault.TOO_LARGE: _("A record has at most 1 MiB and 20,000 actions."),
    RecordFault.NOT_A_RECORD: _(
        "This is not one of this site’s records, which begin with “{” and end with “}”. "
        "You can download one from any game’s replay."
    ),
    RecordFault.NOT_TEXT: _(
        "This is not one of this site’s records, which are JSON files in Unicode text."
    ),
    RecordFault.NOT_JSON: _(
        "This is not one of this site’s records, or it is damaged at line %(line)s, "
        "column %(column)s."
    ),
    RecordFault.MISSING_FIELD: _("This record has no “%(key)s”."),
    RecordFault.UNKNOWN_FORMAT: _("This record is in format %(value)s. This site reads format 1."),
    RecordFault.BAD_SUITS: _("A game has 1, 2 or 4 suits, but this record’s “suits” is %(value)s."),
    RecordFault.BAD_FIELD: _("A record’s “%(key)s” cannot be %(value)s."),
    RecordFault.BAD_ACTION: _(
        'Action %(number)s, %(value)s, should be ["move", from, count, to], ["deal"] or ["undo"].'
    ),
    RecordFault.NO_CARDS: _("This record has no cards: it needs a “seed” or a “position”."),
    RecordFault.NOT_TEN_COLUMNS: _("A position has ten columns and ten face-down counts."),
    RecordFault.BAD_FACE_DOWN: _(
        "Column %(column)s (counting from 0) cannot have %(hidden)s of %(cards)s face down."
    ),
    RecordFault.BAD_STOCK: _("The stock holds up to five rows of ten cards, not %(cards)s."),
    RecordFault.NOT_A_CARD: _("%(value)s is not a card. The King of spades is written KS."),
    RecordFault.SURPLUS_CARD: _(
        "There are too many %(card)s for a game whose “suits” is %(suits)s."
    ),
    RecordFault.BROKEN_RUN: _("The missing cards are not whole runs: count the %(card)s."),
}
_SEED_FAULTS = SEED_FAULTS | {SeedFault.EMPTY: FAULTS[RecordFault.NO_CARDS]}
_REASONS = {
    Reason.NO_SUCH_COLUMN: _("Columns are numbered from 0 to 9."),
    Reason.SAME_COLUMN: _("The cards are already in that column."),
    Reason.NO_SUCH_CARDS: _("The column does not hold that number of cards."),
    Reason.FACE_DOWN: _("Face-down cards cannot move."),
    Reason.NOT_A_RUN: _("Cards move together only if they descend by one in one suit."),
    Reason.WRONG_RANK: _("Cards go on a card one rank higher, or into an empty column."),
    Reason.STOCK_EMPTY: _("The stock is empty."),
    Reason.EMPTY_COLUMN: _("No row can be dealt while a column is empty."),
    Reason.NOTHING_TO_UNDO: _("There is nothing to undo."),
    Reason.GAME_OVER: _("The game is already won."),
}


class _TextOrFile(forms.Widget):
    """Text or a file, under one name. The file wins, since refused text stays in its box."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bytes:
        if file := files.get(name):
            return bytes(file.read(MAX_RECORD_BYTES + 1))
        return str(data.get(name, "")).encode()


class RecordForm(forms.Form):
    """Cleans to a well-formed `record` and its `circumstances`. It replays no action."""

    record = forms.Field(widget=_TextOrFile, required=False)
    # The offline table sends these two. It works in the background, so it wants no message.
    quiet = forms.BooleanField(required=False)
    clock_ahead_ms = forms.IntegerField(
        required=False, min_value=-_CENTURY_MS, max_value=_CENTURY_MS
    )

    def clean(self) -> dict[str, Any]:
        data: bytes = self.cleaned_data["record"]
        if len(data) <= MAX_RECORD_BYTES and not data.strip():
            raise forms.ValidationError(gettext("Choose a record’s file, or paste its text."))
        try:
            record = read_record(data)
        except BadRecord as bad:
            raise forms.ValidationError(str(FAULTS[bad.fault]) % bad.facts) from None
        except BadSeed as bad:
            raise forms.ValidationError(_SEED_FAULTS[bad.fault]) from None
        if record.opening().won:
            raise forms.ValidationError(gettext("This record has no card to play."))
        how = read_circumstances(data, record)
        return self.cleaned_data | {"record": record, "circumstances": how}

    def refuse_action(self, illegal: IllegalRecord) -> None:
        text = gettext("Action %(number)s, %(action)s, breaks the rules. %(reason)s")
        named = {"number": illegal.number, "action": illegal.spelled}
        self.add_error(None, text % {**named, "reason": _REASONS[illegal.reason]})
