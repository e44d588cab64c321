from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User
from game.accounts.names import name_key


def account_named(name: str, *, even_banned: bool = False) -> User | None:
    if "\0" in name:  # PostgreSQL would refuse the query
        return None
    account = User.objects.filter(name_key=name_key(name), is_guest=False).first()
    return account if account and (account.is_active or even_banned) else None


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
        choices=[
            (1, gettext_lazy("One suit")),
            (2, gettext_lazy("Two suits")),
            (4, gettext_lazy("Four suits")),
        ],
    )
    rated = forms.BooleanField(
        label=gettext_lazy("Rated race"),
        help_text=gettext_lazy("It changes both your ratings. No hints, and fair undo only."),
        required=False,
    )
