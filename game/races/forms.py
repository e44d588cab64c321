from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext, pgettext_lazy

from game.accounts.nicknames import NicknameForm
from game.engine.cards import RUNS_TO_WIN, SUIT_COUNTS
from game.play import dealing
from game.play.forms import SeedField
from game.play.models import Deal
from game.play.phrases import suits_text
from game.races.terms import (
    ANYTIME_DAYS,
    MAX_RACERS,
    MAX_ROUNDS,
    MIN_RACERS,
    SPRINT_GOAL,
    SPRINT_ROUNDS,
    Terms,
)

_MINUTES = (3, 5, 10, 15, 20, 30, 45, 60)
_USUAL_DAYS = 3


def _suit_choices() -> list[tuple[int, str]]:
    return [(count, suits_text(count)) for count in SUIT_COUNTS]


def _day_choices() -> list[tuple[int, str]]:
    return [
        (days, ngettext("%(count)s day", "%(count)s days", days) % {"count": days})
        for days in ANYTIME_DAYS
    ]


def _now_or_day_choices() -> list[tuple[int | str, str]]:
    return [("", pgettext("not any-time", "Now")), *_day_choices()]


class DaysField(forms.TypedChoiceField):
    """For how long an any-time race is open. None for a live one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Race now, or any time within"),
            choices=_now_or_day_choices,
            coerce=int,
            empty_value=None,
            initial="",
            required=False,
            widget=forms.RadioSelect,
            **options,
        )


class SuitsForm(forms.Form):
    suits = forms.TypedChoiceField(
        label=_("Suits"), choices=_suit_choices, coerce=int, initial=1, widget=forms.RadioSelect
    )


class QuickRaceForm(SuitsForm):
    meanwhile = forms.BooleanField(required=False)  # play solo, and be asked when a rival comes


class RoomForm(SuitsForm, NicknameForm):
    """What the host chooses. Only the suits are required."""

    MAIN_FIELDS = ("when", "days", "kind", "suits", "nickname")  # the rest are behind "More"
    SUGGESTIBLE = ("kind", "suits", "days", "rounds", "goal", "seed")  # a link may fill these in

    when = forms.ChoiceField(
        label=_("Now, or any time?"),
        choices=[("now", pgettext_lazy("when to race", "Now")), ("later", _("Any time"))],
        required=False,  # without it, `days` decides
        widget=forms.RadioSelect,
    )
    days = forms.TypedChoiceField(
        label=_("Open for"),
        choices=_day_choices,
        coerce=int,
        empty_value=None,
        initial=_USUAL_DAYS,
        required=False,
        widget=forms.RadioSelect,
    )
    kind = forms.ChoiceField(
        label=_("Kind of race"),
        choices=[
            ("sprint", _("Sprint")),
            ("friendly", _("Whole game")),
            ("rated", pgettext_lazy("race", "Rated")),
        ],
        initial="friendly",
        required=False,
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        help_text=_("1 to 15. A sprint has 3."),
    )
    goal = forms.IntegerField(
        label=_("Runs to win"),
        min_value=1,
        max_value=RUNS_TO_WIN,
        required=False,
        help_text=_("1 to 8. A sprint takes 1."),
    )
    aside = forms.BooleanField(label=_("Host without playing"), required=False)
    allow_bots = forms.BooleanField(
        label=_("Allow bot accounts"),
        required=False,
        help_text=_("Programs can join. Ratings don’t change when they race people."),
    )
    listing = forms.ChoiceField(
        label=_("Who can find it"),
        choices=[("unlisted", _("Anyone with the link")), ("public", _("Everyone"))],
        initial="unlisted",
        required=False,
        widget=forms.RadioSelect,
    )
    minutes = forms.TypedChoiceField(
        label=_("Time limit"),
        choices=[("", _("Automatic")), *((minutes, f"{minutes}\u00a0min") for minutes in _MINUTES)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    capacity = forms.IntegerField(
        label=_("Player limit"),
        min_value=MIN_RACERS,
        max_value=MAX_RACERS,
        initial=MAX_RACERS,
        required=False,
    )
    seed = SeedField(
        label=_("Name a deal"),
        required=False,
        help_text=_("The same name always gives the same cards. The race is then practice."),
    )
    undo = forms.ChoiceField(
        label=pgettext_lazy("rule", "Undo"),
        choices=[
            ("free", pgettext_lazy("undo", "Unlimited")),
            ("fair", pgettext_lazy("undo", "Limited")),
        ],
        initial="free",
        required=False,
        widget=forms.RadioSelect,
        help_text=_("Limited undo can’t take back a move that showed a new card."),
    )
    hints = forms.BooleanField(label=_("Allow hints"), initial=True, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["when"].initial = "later" if self.initial.get("days") else "now"

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("when"):
            chosen["days"] = None if chosen["when"] == "now" else chosen.get("days") or _USUAL_DAYS
        if self.is_muted and chosen.get("seed"):  # the room would show it to all who come
            self.refuse_words("seed")
        if chosen.get("kind") == "rated":
            if chosen.get("seed"):
                self.add_error("seed", _("A rated race is played on a secret deal."))
            if (chosen.get("goal") or RUNS_TO_WIN) < RUNS_TO_WIN:
                self.add_error("goal", _("A rated race is a whole game."))
            if chosen.get("days"):
                self.add_error("days", _("An any-time race cannot be rated."))
        if chosen.get("days") and (chosen.get("rounds") or 1) > 1:
            self.add_error("rounds", _("An any-time race has one round."))
        return chosen

    def add_error(self, field: str | None, error: Any) -> None:
        """Also focuses the field, so that the browser scrolls to the first error."""
        super().add_error(field, error)
        if field:
            self.fields[field].widget.attrs["autofocus"] = True

    @property
    def needs_more(self) -> bool:
        """Whether to unfold "More", since a field in it has an error or has been changed."""
        return any(
            field.errors or field.field.has_changed(field.field.initial, field.value())
            for field in self
            if field.name not in self.MAIN_FIELDS
        )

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
            goal=chosen["goal"] or (SPRINT_GOAL if sprint else RUNS_TO_WIN),
            rounds=chosen["rounds"] or (SPRINT_ROUNDS if sprint else None),
            days=chosen["days"],
            host_plays=not chosen["aside"],
            allow_bots=chosen["allow_bots"],
        )

    def deal(self) -> Deal | None:
        seed, suits = self.cleaned_data["seed"], self.cleaned_data["suits"]
        return dealing.typed_deal(seed, suits) if seed else None
