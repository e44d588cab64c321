"""What a win brought that its player did not have before it. Asking again gives the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from game.accounts.models import User
from game.dailies.history import History, history_of
from game.dailies.trophies import Trophy
from game.leaderboards.templatetags.leaderboards import next_trophy, stopwatch, trophy_name
from game.play.models import Game
from game.statistics import figures
from game.statistics.achievements import STREAK_ICON, Achievement, earned_by
from game.statistics.bests import bests_before
from game.statistics.feats import feats_of

_SHORTEST_WIN_STREAK, _SHORTEST_DAILY_STREAK = 3, 2
_MOST_ACHIEVEMENTS_APART = 2  # more share one line


class News(NamedTuple):
    title: str
    detail: str = ""
    icon: str = ""
    trophy: Trophy | None = None  # shown in place of an icon


def news_of(game: Game, player: User) -> list[News]:
    if not game.result.won or game.result.voided or game.result.lost_by_sharing:
        return []
    games, dailies = figures.whole_games(player), history_of(player)
    earned = earned_by(game.public_id, feats_of(player, games, dailies))
    news = [*_trophy(game, dailies), *_achievements(earned), *_bests(game)]
    if not any(item.icon == STREAK_ICON for item in news):  # or it would be said twice
        news += _daily_streak(game, dailies) if game.rules.daily else _win_streak(game, games)
    return news


def _trophy(game: Game, dailies: History) -> Iterator[News]:
    """For a win that filled a date of the calendar."""
    if trophy := dailies.trophy_after.get(game.public_id):
        title = ngettext(
            "%(month)s: %(count)s day won", "%(month)s: %(count)s days won", trophy.won
        )
        title %= {"month": capfirst(date_format(trophy.month, "F")), "count": trophy.won}
        title = trophy_name(trophy) if trophy.just_earned else title
        yield News(title, capfirst(next_trophy(trophy)), trophy=trophy)


def _achievements(earned: list[Achievement]) -> Iterator[News]:
    if len(earned) <= _MOST_ACHIEVEMENTS_APART:
        yield from (News(achievement_title(one), one.task, one.icon) for one in earned)
    else:
        title = gettext("%(count)s achievements") % {"count": len(earned)}
        yield News(title, " · ".join(one.name for one in earned), "trophy")


def achievement_title(achievement: Achievement) -> str:
    return gettext("Achievement: %(name)s") % {"name": achievement.name}


def _bests(game: Game) -> Iterator[News]:
    bests = bests_before(game.result)
    if game.result.ranked:
        earlier = gettext("Your best was %(best)s.")
    else:
        earlier = gettext("Your best on this deal was %(best)s.")
    if bests.time_ms is not None and game.result.time_ms < bests.time_ms:
        yield News(gettext("New best time"), earlier % {"best": stopwatch(bests.time_ms)}, "clock")
    if bests.moves is not None and game.result.moves < bests.moves:
        yield News(gettext("Fewest moves yet"), earlier % {"best": bests.moves}, "check")


def _daily_streak(game: Game, dailies: History) -> Iterator[News]:
    streaks = dailies.streak_after
    if (length := streaks.get(game.public_id, 0)) >= _SHORTEST_DAILY_STREAK:
        title = ngettext("%(count)s day in a row", "%(count)s days in a row", length)
        yield _streak(title, game, streaks)


def _win_streak(game: Game, games: Sequence[figures.Played]) -> Iterator[News]:
    streaks = figures.win_streaks(games)
    if streaks.get(game.public_id, 0) >= _SHORTEST_WIN_STREAK:
        yield _streak(gettext("%(count)s wins in a row"), game, streaks)


def _streak(title: str, game: Game, streaks: dict[str, int]) -> News:
    """It is called a record only when it passes the longest of the streaks that came before."""
    lengths = list(streaks.values())[: list(streaks).index(game.public_id) + 1]
    length = lengths[-1]
    passes_record = max(lengths[:-length], default=0) == length - 1
    detail = gettext("Your longest streak yet.") if passes_record else ""
    return News(title % {"count": length}, detail, STREAK_ICON)
