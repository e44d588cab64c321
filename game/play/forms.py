from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.accounts.models import User
from game.engine import seeds
from game.engine.actions import DealRow, Move
from game.play import starting
from game.play.models import Game
from game.play.phrases import GRADE_NAMES
from game.preferences.choices import Preferences
from game.preferences.storing import store

_LONGEST_LINE = 50_000  # characters: some 3,000 moves
SUIT_CHOICES = [(1, _("One suit")), (2, _("Two suits")), (4, _("Four suits"))]
SEED_FAULTS = {
    seeds.SeedFault.NOT_TEXT: _("A deal’s name must be plain text."),
    seeds.SeedFault.TOO_LONG: _("A deal’s name has at most 100 characters."),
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
            message = SEED_FAULTS.get(bad.fault, SEED_FAULTS[seeds.SeedFault.NOT_TEXT])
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
        error_messages={"invalid_choice": _("Choose one, two or four suits.")},
    )
    strict = forms.BooleanField(
        label=_("Kind of game"),
        widget=forms.RadioSelect(
            choices=[
                (False, pgettext_lazy("kind of game", "Casual")),
                (True, pgettext_lazy("kind of game", "Strict")),
            ]
        ),
        help_text=_("A plain shuffle, no hints, and no undo past a new card."),
        required=False,
    )
    # Left out, it is the one that the player last chose.
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        widget=forms.RadioSelect,
        choices=[*GRADE_NAMES.items(), ("any", pgettext_lazy("difficulty", "Any"))],
        error_messages={"invalid_choice": _("Choose easy, medium, hard or any.")},
        required=False,
    )
    winnable = forms.BooleanField(
        label=_("Prefer a deal that can be won"),
        help_text=_("Easy, medium and hard deals always can."),
        required=False,
        initial=True,
    )
    seed = SeedField(
        label=_("Name a deal"),
        help_text=_("The same name always gives the same cards. The game is then practice."),
        required=False,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("strict") and self.cleaned_data.get("seed"):
            self.add_error("strict", _("A strict game cannot be on a named deal. Choose Casual."))

    def start(self, player: User) -> Game:
        """It ends the player's unfinished solo game. Raises `Refused` for a secret deal's seed."""
        chosen, usual = self.cleaned_data, Preferences.read(player.preferences)
        remembered = {
            "difficulty": chosen["difficulty"] or usual.difficulty,
            "strict": usual.strict if chosen["seed"] else chosen["strict"],
        }
        if changes := dict(remembered.items() - usual.as_dict().items()):
            store(player, changes)
        if chosen["strict"]:
            return starting.start_strict(player, chosen["suits"])
        if chosen["seed"]:
            return starting.start_from_seed(player, chosen["seed"], chosen["suits"])
        return starting.start_ranked(player, chosen["suits"], winnable=chosen["winnable"])


class PlaysField(forms.CharField):
    """Moves and deals, as a JSON array."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=_LONGEST_LINE)

    def clean(self, value: Any) -> list[Move | DealRow]:
        try:
            return msgspec.json.decode(super().clean(value) or "[]", type=list[Move | DealRow])
        except (msgspec.DecodeError, RecursionError) as fault:
            raise forms.ValidationError(str(fault)) from fault


class PlayOnForm(forms.Form):
    step = forms.IntegerField(min_value=0)
    line = PlaysField()  # played after that step
