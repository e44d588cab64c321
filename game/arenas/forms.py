from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.accounts.models import User
from game.arenas.lifecycle import ArenaTerms
from game.arenas.models import MAX_MINUTES, MIN_MINUTES
from game.clubs.access import club_for
from game.clubs.models import Club
from game.engine.cards import RUNS_TO_WIN
from game.events.forms import EventForm, LineField, StartField
from game.events.planning import Plan
from game.protocol.errors import Refused
from game.races.forms import SuitsForm


def club_of(player: User | None, code: str) -> Club | None:
    """The club with this code, if the player is in it."""
    try:
        club, member = club_for(player.pk if player else None, code)
    except Refused:
        return None
    return club if member else None


class ArenaForm(SuitsForm, EventForm):
    name = LineField(label=_("Name of the arena"))
    minutes = forms.IntegerField(
        label=_("Length, in minutes"), min_value=MIN_MINUTES, max_value=MAX_MINUTES, initial=30
    )
    starts_at = StartField()
    listing = forms.ChoiceField(
        label=_("Who can find it"),
        choices=[("unlisted", _("Anyone with the link")), ("public", _("Everyone"))],
        initial="unlisted",
        required=False,
        widget=forms.RadioSelect,
    )
    club = forms.CharField(required=False, widget=forms.HiddenInput)
    goal = forms.IntegerField(
        label=_("Runs to win a duel"),
        min_value=1,
        max_value=RUNS_TO_WIN,
        initial=1,
        required=False,
        help_text=_("One run takes two or three minutes. Eight are a whole game."),
    )
    allow_bots = forms.BooleanField(label=_("Allow bot accounts"), required=False)

    def __init__(self, *args: Any, player: User | None, **options: Any) -> None:
        super().__init__(*args, player=player, **options)
        self.for_club = club_of(player, self["club"].value() or "")
        self.may_repeat = bool(self.for_club or (player and player.is_staff))
        if self.for_club:
            self.usual_zone = self.for_club.zone
            self.fields["listing"] = forms.ChoiceField(choices=[("club", "")], required=False)

    def clean_club(self) -> None:
        if self.cleaned_data["club"] and not self.for_club:
            raise ValidationError(gettext("You are not a member of that club."), "outsider")

    def clean_repeat(self) -> str:
        if self.cleaned_data["repeat"] and not self.may_repeat:
            text = gettext("Only a club’s arenas and the site’s own can repeat.")
            raise ValidationError(text, "forbidden")
        return str(self.cleaned_data["repeat"])

    def chosen(self) -> tuple[Plan, timedelta, ArenaTerms]:
        data = self.cleaned_data
        terms = ArenaTerms(
            suits=data["suits"],
            goal=data["goal"] or 1,
            public=data["listing"] == "public",
            club=self.for_club,
            allow_bots=data["allow_bots"],
        )
        return self.plan(data["name"], data["starts_at"]), timedelta(minutes=data["minutes"]), terms
