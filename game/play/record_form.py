"""A game record, pasted or sent as a file, and what to tell the player if it will not do."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine.errors import Malformed, Reason
from game.engine.records import (
    MAX_RECORD_BYTES,
    BadRecord,
    IllegalRecord,
    RecordFault,
    read_circumstances,
    read_record,
)

_FAULTS = {
    RecordFault.TOO_LARGE: _("A record has at most 1 MiB and 20,000 actions."),
    RecordFault.NOT_TEXT: _("This record is not Unicode text. Save it as UTF-8."),
    RecordFault.NOT_JSON: _("This is not a game record, or part of it is missing."),
    RecordFault.UNKNOWN_FORMAT: _("This record is in a format that this site does not know."),
    RecordFault.BAD_FIELD: _("Something in this record is missing or wrongly written."),
}
_BAD_CARDS = _("The cards cannot be laid out from this record.")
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
    """Both come under one name. A file prevails, since refused text stays in its box."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bytes:
        if file := files.get(name):
            return bytes(file.read(MAX_RECORD_BYTES + 1))
        return str(data.get(name, "")).encode()


class RecordForm(forms.Form):
    """Cleans to a legal `record`, and `circumstances`, which are None if they made no sense."""

    record = forms.Field(widget=_TextOrFile, required=False)

    def clean(self) -> dict[str, Any]:
        data: bytes = self.cleaned_data["record"]
        if len(data) <= MAX_RECORD_BYTES and not data.strip():
            raise forms.ValidationError(gettext("Choose a record’s file, or paste its text."))
        try:
            record = read_record(data)
            deque(record.replay(), maxlen=0)
        except Malformed as bad:
            cause = _FAULTS[bad.fault] if isinstance(bad, BadRecord) else _BAD_CARDS
            detail = format_html('{} <code lang="en">{}</code>', cause, bad)
            raise forms.ValidationError(detail) from None
        except IllegalRecord as illegal:
            text = gettext("Action %(number)s, %(action)s, breaks the rules. %(reason)s")
            named = {"number": illegal.number, "action": illegal.spelled}
            raise forms.ValidationError(
                text % {**named, "reason": _REASONS[illegal.reason]}
            ) from None
        if record.opening().won:
            raise forms.ValidationError(gettext("This record has no card to play."))
        return {"record": record, "circumstances": read_circumstances(data, record)}
