from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.accounts.nicknames import NicknameForm
from game.engine.cards import RUNS_TO_WIN, SUIT_COUNTS
from game.play import dealing
from game.play.forms import SeedField
from game.play.models import Deal
from game.races.terms import ANYTIME_DAYS, MAX_RACERS, MAX_ROUNDS, MIN_RACERS, Terms

_MINUTES = (3, 5, 10, 15, 20, 30, 45, 60)
_SPRINT_ROUNDS, _SPRINT_GOAL = 3, 1


def _suit_choices() -> list[tuple[int, str]]:
    return [
        (count, ngettext("%(count)s suit", "%(count)s suits", count) % {"count": count})
        for count in SUIT_COUNTS
    ]


def _day_choices() -> list[tuple[int | str, str]]:
    def within(count: int) -> str:
        text = ngettext("Any time within %(count)s day", "Any time within %(count)s days", count)
        return text % {"count": count}

    return [("", gettext("Now, all together")), *((days, within(days)) for days in ANYTIME_DAYS)]


class SuitsForm(forms.Form):
    suits = forms.TypedChoiceField(
        label=_("Suits"), choices=_suit_choices, coerce=int, initial=1, widget=forms.RadioSelect
    )


class QuickRaceForm(SuitsForm):
    meanwhile = forms.BooleanField(required=False)  # play solo, and be asked when a rival comes


class RoomForm(SuitsForm, NicknameForm):
    """What the host chooses. Only the suits are required."""

    kind = forms.ChoiceField(
        label=_("Kind of race"),
        choices=[
            ("sprint", _("Sprint match")),
            ("friendly", pgettext_lazy("race", "Friendly")),
            ("rated", pgettext_lazy("race", "Rated")),
        ],
        initial="friendly",
        required=False,
        widget=forms.RadioSelect,
        help_text=_("A rated race has a secret seed, fair undo and no hints."),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, required=False
    )
    goal = forms.IntegerField(
        label=_("Runs to win"), min_value=1, max_value=RUNS_TO_WIN, required=False
    )
    days = forms.TypedChoiceField(
        label=_("When"), choices=_day_choices, coerce=int, empty_value=None, required=False
    )
    aside = forms.BooleanField(label=_("Host without taking a seat"), required=False)
    listing = forms.ChoiceField(
        label=_("Who can find it"),
        choices=[("unlisted", _("Those with the link")), ("public", _("Everyone"))],
        initial="unlisted",
        required=False,
        widget=forms.RadioSelect,
    )
    minutes = forms.TypedChoiceField(
        label=_("Time limit"),
        choices=[
            ("", _("10, 15 or 20 min, by suits")),
            *((minutes, f"{minutes}\u00a0min") for minutes in _MINUTES),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )
    capacity = forms.IntegerField(
        label=_("Seats"),
        min_value=MIN_RACERS,
        max_value=MAX_RACERS,
        initial=MAX_RACERS,
        required=False,
    )
    seed = SeedField(
        label=_("Seed"),
        required=False,
        help_text=_("Leave it empty for a secret deal. A typed seed makes the race practice."),
    )
    undo = forms.ChoiceField(
        label=pgettext_lazy("rule", "Undo"),
        choices=[("free", _("Free undo")), ("fair", _("Fair undo"))],
        initial="free",
        required=False,
        widget=forms.RadioSelect,
        help_text=_("Fair undo stops at the last move that showed a new card."),
    )
    hints = forms.BooleanField(label=_("Allow hints"), initial=True, required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("kind") == "rated":
            if chosen.get("seed"):
                self.add_error("seed", _("A rated race is played on a secret seed."))
            if (chosen.get("goal") or RUNS_TO_WIN) < RUNS_TO_WIN:
                self.add_error("goal", _("A rated race goes to eight runs."))
            if chosen.get("days"):
                self.add_error("days", _("An any-time race cannot be rated."))
        if chosen.get("days") and (chosen.get("rounds") or 1) > 1:
            self.add_error("rounds", _("An any-time race has one round."))
        return chosen

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        sprint = chosen["kind"] == "sprint"
        return Terms(
            suits=chosen["suits"],
            time_limit=timedelta(minutes=chosen["minutes"]) if chosen["minutes"] else None,
            rated=chosen["kind"] == "rated",
            public=chosen["listing"] == "public",
            fair_undo=chosen["undo"] == "fair",
            hints=chosen["hints"],
            capacity=chosen["capacity"] or MAX_RACERS,
            goal=chosen["goal"] or (_SPRINT_GOAL if sprint else RUNS_TO_WIN),
            rounds=chosen["rounds"] or (_SPRINT_ROUNDS if sprint else None),
            days=chosen["days"],
            host_plays=not chosen["aside"],
        )

    def deal(self) -> Deal | None:
        seed, suits = self.cleaned_data["seed"], self.cleaned_data["suits"]
        return dealing.typed_deal(seed, suits) if seed else None
