"""A game's terms and outcome, in a few words."""

from django.utils.translation import gettext, ngettext, pgettext_lazy

from game.engine.cards import RUNS_TO_WIN
from game.play.models import Deal

GRADE_NAMES = {
    Deal.Grade.EASY.value: pgettext_lazy("difficulty", "Easy"),
    Deal.Grade.MEDIUM.value: pgettext_lazy("difficulty", "Medium"),
    Deal.Grade.HARD.value: pgettext_lazy("difficulty", "Hard"),
}


def runs_text(runs: int, goal: int) -> str:
    text = ngettext("%(runs)s run of %(goal)s", "%(runs)s runs of %(goal)s", runs)
    return text % {"runs": runs, "goal": goal}


def suits_text(suits: int) -> str:
    return ngettext("%(count)s suit", "%(count)s suits", suits) % {"count": suits}


def sprint_text(goal: int) -> str:
    """Nothing for a whole game."""
    text = ngettext("Sprint to %(count)s run", "Sprint to %(count)s runs", goal)
    return "" if goal == RUNS_TO_WIN else text % {"count": goal}


def other_grade_text(deal: Deal) -> str:
    """For a player who asked for a difficulty that the pool had run out of."""
    if not deal.grade:
        return gettext("No deal of your difficulty was ready. This one may be easy or hard.")
    text = gettext("No deal of your difficulty was ready. This one is %(grade)s.")
    return text % {"grade": GRADE_NAMES[deal.grade].lower()}
