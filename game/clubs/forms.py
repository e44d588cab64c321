from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.accounts.muting import PublicWordsForm
from game.accounts.nicknames import NicknameForm
from game.accounts.zones import zone_names
from game.clubs.models import NAME_LENGTH, PIN_LENGTH, Club, ClubMatch
from game.events.forms import EventForm, LineField, StartField
from game.notices.forms import BrowserZoneField
from game.races.forms import SuitsForm


class TermsForm(SuitsForm, PublicWordsForm):
    name = LineField(label=_("Name of the club"), max_length=NAME_LENGTH)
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
        choices=lambda: {name: name.replace("_", " ") for name in sorted(zone_names())},
        help_text=_("If someone has already played the current deal, changes apply from the next."),
    )
    allow_bots = forms.BooleanField(
        label=_("Allow bot accounts"),
        required=False,
        help_text=_("Programs that have the link may join, and play the club’s deals and matches."),
    )
    field_order = ["name", "every", "suits", "zone"]


class PinForm(PublicWordsForm):
    message = LineField(
        label=_("Message"),
        max_length=PIN_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Members see it at the top of the club’s page. Empty it to take it down."),
    )


class MatchForm(EventForm):
    title = LineField(label=_("Title"), required=False)
    kind = forms.ChoiceField(
        label=_("Kind of race"),
        choices=ClubMatch.Kind.choices,
        initial=ClubMatch.Kind.SPRINT,
        widget=forms.RadioSelect,
    )
    when = StartField()
    field_order = ["kind", "when", "repeat", "title"]

    def __init__(self, *args: Any, club: Club, **options: Any) -> None:
        super().__init__(*args, **options)
        self.usual_zone = club.zone
