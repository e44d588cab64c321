from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User, account_named
from game.play.forms import SUIT_CHOICES
from game.races.forms import DaysField


class FindForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Find a player by name"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_name(self) -> User:
        if person := account_named(self.cleaned_data["name"]):
            return person
        raise forms.ValidationError(gettext("Nobody has that name."))


class ChallengeForm(forms.Form):
    suits = forms.TypedChoiceField(
        label=gettext_lazy("Suits"),
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
        choices=SUIT_CHOICES,
    )
    days = DaysField(help_text=gettext_lazy("In an any-time race, you each play when you like."))
    rated = forms.BooleanField(
        label=gettext_lazy("Rated race"),
        help_text=gettext_lazy(
            "It changes both your ratings. No hints, and undo goes back only to the last new card."
        ),
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("days") and self.cleaned_data.get("rated"):
            self.add_error("rated", gettext("An any-time race cannot be rated."))
        return self.cleaned_data
