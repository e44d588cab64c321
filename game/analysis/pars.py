"""Playing the dailies' pars."""

from game.analysis import bots
from game.dailies import par
from game.dailies.models import Daily
from game.fault_isolation import try_each


def play_missing_pars() -> None:
    try_each(par.dailies_without_par(), _play)


def _play(daily: Daily) -> None:
    par.store(daily, bots.play_ahead(daily.deal, par.SETTERS[daily.suits]))
