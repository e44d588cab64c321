"""Achievements. Each is a count over stored games, so a new one is earned by past games too."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.dailies.history import History
from game.statistics.figures import Played, streaks

_QUICK_MS = 5 * 60_000
_FEW_MOVES = 120


class Achievement(NamedTuple):
    icon: str
    name: str
    task: str
    progress: int
    goal: int = 1

    @property
    def earned(self) -> bool:
        return self.progress >= self.goal


def achievements_of(games: Sequence[Played], races_won: int, dailies: History) -> list[Achievement]:
    wins = [game for game in games if game.won]
    suits = [game.suits for game in wins]
    clean = sum(not game.assisted for game in wins)
    quick = sum(0 < game.time_ms < _QUICK_MS for game in wins)
    short = sum(game.moves < _FEW_MOVES for game in wins)
    longest, days = streaks(games)[1], dailies.best_streak
    return [
        Achievement("cards", _("First win"), _("Win a game."), len(wins)),
        Achievement("cards", _("Regular"), _("Win 10 games."), len(wins), 10),
        Achievement("cards", _("Old hand"), _("Win 100 games."), len(wins), 100),
        Achievement("trophy", _("Red and black"), _("Win with two suits."), suits.count(2)),
        Achievement("trophy", _("The real thing"), _("Win with four suits."), suits.count(4)),
        Achievement("bolt", _("On a roll"), _("Win 5 games in a row."), longest, 5),
        Achievement("hint", _("Unaided"), _("Win with no help."), clean),
        Achievement("clock", _("Quick hands"), _("Win in under 5 minutes."), quick),
        Achievement("check", _("Straight there"), _("Win in under 120 moves."), short),
        Achievement("calendar", _("Good day"), _("Win a daily deal."), len(dailies.days_won)),
        Achievement(
            "calendar", _("Perfect week"), _("Win the daily deal 7 days running."), days, 7
        ),
        Achievement("flag", _("Front runner"), _("Win a race."), races_won),
    ]
