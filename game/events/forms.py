import unicodedata
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.accounts.muting import PublicWordsField, PublicWordsForm
from game.accounts.names import is_visible
from game.events.models import TITLE_LENGTH, Event
from game.events.planning import MAX_NOTICE, Plan
from game.notices.forms import BrowserZoneField
from game.races.chat import UNPRINTABLE


class LineField(PublicWordsField):
    """One line of a player's own words, such as a name or a title."""

    def __init__(self, *, max_length: int = TITLE_LENGTH, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"autocomplete": "off"}))
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())

    def validate(self, value: str) -> None:
        super().validate(value)
        if UNPRINTABLE.search(value):
            raise ValidationError(gettext("That text holds a control character."), "control")
        if value and not any(is_visible(char) for char in value):
            raise ValidationError(gettext("Use at least one letter, digit or symbol."), "blank")


class StartField(forms.DateTimeField):
    """None for now, which an empty field and the present minute both mean."""

    def __init__(self) -> None:
        super().__init__(
            label=_("When"),
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}),
            help_text=_("Leave it empty to start now."),
        )

    def clean(self, value: Any) -> datetime | None:
        when: datetime | None = super().clean(value)
        now = timezone.now()
        if when and when <= now - timedelta(minutes=1):
            raise ValidationError(gettext("That time has passed. Choose a later one."), "range")
        if when and when >= now + MAX_NOTICE:
            raise ValidationError(gettext("Choose a time in the next twelve months."), "range")
        return when if when and when > now else None


class EventForm(PublicWordsForm):
    """A time with no offset is read in the browser's zone, or else in `usual_zone`."""

    usual_zone = "UTC"

    repeat = forms.ChoiceField(
        label=pgettext_lazy("event", "Repeat"),
        choices=[("", pgettext_lazy("event", "Once")), *Event.Repeat.choices],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
    zone = BrowserZoneField()

    def full_clean(self) -> None:
        with timezone.override(self._zone()):
            super().full_clean()

    def plan(self, title: str, starts_at: datetime | None) -> Plan:
        return Plan(title, starts_at, self.cleaned_data["repeat"], self._zone())

    def _zone(self) -> str:
        return self.fields["zone"].to_python(self["zone"].data) or self.usual_zone
