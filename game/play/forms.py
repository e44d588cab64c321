from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine import seeds

SUIT_CHOICES = [(1, _("One suit")), (2, _("Two suits")), (4, _("Four suits"))]
_SEED_FAULTS = {
    seeds.SeedFault.TOO_LONG: _("A seed has at most 100 characters."),
    seeds.SeedFault.BAD_NUMBER: _(
        "Write a PySol deal as pysol: and its number, such as pysol:1234."
    ),
}


class SeedField(forms.CharField):
    """Cleans to the seed's stored spelling, or to nothing."""

    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})

    def clean(self, value: Any) -> str:
        typed: str = super().clean(value)
        try:
            return typed and seeds.normalise(typed)
        except seeds.BadSeed as bad:
            message = _SEED_FAULTS.get(bad.fault, _("A seed must be plain text."))
            raise forms.ValidationError(message) from None


def suggest_seed(request: HttpRequest, seed: str, suits: int) -> None:
    """If the seed looks like a PySol deal's, the next page links back here with that one."""
    if meant := seeds.probably_meant(seed):
        question = gettext("Did you mean %(seed)s?") % {"seed": meant}
        link = f"{request.path}?suits={suits}&seed={meant}"
        reason = gettext("Any other spelling deals other cards.")
        messages.info(request, format_html('<a href="{}">{}</a> {}', link, question, reason))


class NewGameForm(forms.Form):
    suits = forms.TypedChoiceField(
        label=_("Suits"),
        coerce=int,
        widget=forms.RadioSelect,
        choices=SUIT_CHOICES,
        help_text=_("One suit is the easiest."),
        error_messages={"invalid_choice": _("Choose one, two or four suits.")},
    )
    winnable = forms.BooleanField(
        label=_("Prefer a winnable deal"),
        help_text=_("One that the solver has won, knowing the hidden cards, if one is ready."),
        required=False,
        initial=True,
    )
    seed = SeedField(
        label=_("Seed (optional)"),
        help_text=_("Any text always gives the same deal. Such a game is practice, not ranked."),
        required=False,
    )


class PlayOnForm(forms.Form):
    step = forms.IntegerField(min_value=0)
