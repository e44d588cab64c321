from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine import seeds

_SEED_FAULTS = {
    seeds.SeedFault.TOO_LONG: _("A seed has at most 100 characters."),
    seeds.SeedFault.BAD_NUMBER: _("A PySol deal is written pysol:N, with N a number from 1 up."),
}


class NewGameForm(forms.Form):
    suits = forms.TypedChoiceField(
        label=_("Suits"),
        coerce=int,
        widget=forms.RadioSelect,
        choices=[(1, _("One suit")), (2, _("Two suits")), (4, _("Four suits"))],
        help_text=_("One suit is the easiest."),
        error_messages={"invalid_choice": _("Choose one, two or four suits.")},
    )
    winnable = forms.BooleanField(
        label=_("Prefer a winnable deal"),
        help_text=_("One that the solver has won, knowing the hidden cards, if one is ready."),
        required=False,
        initial=True,
    )
    seed = forms.CharField(
        label=_("Seed (optional)"),
        help_text=_("Any text always gives the same deal. Such a game is practice, not ranked."),
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_seed(self) -> str:
        typed: str = self.cleaned_data["seed"]
        try:
            return typed and seeds.normalise(typed)
        except seeds.BadSeed as bad:
            message = _SEED_FAULTS.get(bad.fault, _("A seed must be plain text."))
            raise forms.ValidationError(message) from None


class PlayOnForm(forms.Form):
    step = forms.IntegerField(min_value=0)
