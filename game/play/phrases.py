"""A game's terms and outcome, in a few words."""

from django.utils.translation import ngettext

from game.engine.cards import RUNS_TO_WIN
from game.play.models import Game


def runs_text(game: Game) -> str:
    text = ngettext("%(runs)s run of %(goal)s", "%(runs)s runs of %(goal)s", game.result.runs)
    return text % {"runs": game.result.runs, "goal": game.goal}


def suits_text(suits: int) -> str:
    return ngettext("%(count)s suit", "%(count)s suits", suits) % {"count": suits}


def sprint_text(goal: int) -> str:
    """Nothing for a whole game."""
    text = ngettext("Sprint to %(count)s run", "Sprint to %(count)s runs", goal)
    return "" if goal == RUNS_TO_WIN else text % {"count": goal}
