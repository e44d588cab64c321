import unicodedata
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.accounts.names import is_visible
from game.accounts.nicknames import NicknameForm
from game.clubs.live_matches import MAX_NOTICE
from game.clubs.models import NAME_LENGTH, Club, ClubMatch
from game.races.chat import UNPRINTABLE
from game.races.forms import SuitsForm


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name: name.replace("_", " ") for name in names}


class ClubNameField(forms.CharField):
    def __init__(self) -> None:
        field = forms.TextInput({"autocomplete": "off"})
        super().__init__(label=_("Name of the club"), max_length=NAME_LENGTH, widget=field)

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())

    def validate(self, value: str) -> None:
        super().validate(value)
        if UNPRINTABLE.search(value):
            raise ValidationError(gettext("That name holds a control character."), "control")
        if not any(is_visible(char) for char in value):
            raise ValidationError(gettext("Use at least one letter, digit or symbol."), "blank")


class BrowserZoneField(forms.CharField):
    """Filled in by the page's script. An unknown zone is ignored, since nobody could correct it."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput({"data-zone": True}))

    def to_python(self, value: Any) -> str:
        return str(value) if value in _zones() else ""


class TermsForm(SuitsForm):
    name = ClubNameField()
    every = forms.ChoiceField(
        label=_("A new deal"),
        choices=Club.Every.choices,
        initial=Club.Every.DAY,
        widget=forms.RadioSelect,
    )


class NewClubForm(TermsForm, NicknameForm):
    """Only the name is required."""

    zone = BrowserZoneField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["suits"].required = self.fields["every"].required = False

    def terms(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {term: chosen[term] for term in ("name", "suits", "every", "zone") if chosen[term]}


class SettingsForm(TermsForm):
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        help_text=_("Once someone has run the present deal, changes apply from the next."),
    )
    allow_bots = forms.BooleanField(
        label=_("Allow bot accounts"),
        required=False,
        help_text=_("Programs that have the link may join, and play the club’s deals and matches."),
    )
    field_order = ["name", "every", "suits", "zone"]


class MatchForm(forms.Form):
    """`when` is read in the browser's time zone, or else in the club's."""

    kind = forms.ChoiceField(
        label=_("Kind of race"),
        choices=ClubMatch.Kind.choices,
        initial=ClubMatch.Kind.SPRINT,
        widget=forms.RadioSelect,
    )
    when = forms.DateTimeField(
        label=_("When"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_("Leave it empty to start now."),
    )
    zone = BrowserZoneField()

    def __init__(self, *args: Any, club: Club, **options: Any) -> None:
        super().__init__(*args, **options)
        self._club = club

    def full_clean(self) -> None:
        with timezone.override(self.fields["zone"].to_python(self["zone"].data) or self._club.zone):
            super().full_clean()

    def clean_when(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["when"]
        now = timezone.now()
        if when and not now < when < now + MAX_NOTICE:
            raise ValidationError(gettext("Choose a time to come, within a year."), "range")
        return when
