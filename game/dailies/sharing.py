"""A player's result, to paste in a chat. It names no card and no move, so it spoils nothing."""

from datetime import date

from django.utils.translation import gettext, ngettext

from game.dailies.history import History, Mark
from game.engine.cards import RUNS_TO_WIN
from game.play.models import Game
from game.play.phrases import suits_text
from game.play.views.summary import clock_text
from game.preferences.dates import date_text
from game.site_settings.current import site_name

_MOST_ROWS = 5
_MEDALS = {"bronze": "🥉", "silver": "🥈", "gold": "🥇"}


def result_to_paste(day: date, tries: list[Game], history: History, link: str) -> str:
    """A row of runs for each of these finished tries at one deal, the last of which may be won."""
    last = tries[-1]
    first_time = any(
        one.game_id == last.public_id and one.mark is Mark.WON_FIRST_TIME for one in history.tries
    )
    rows = [_row(game.result.runs, "🟨" if first_time else "🟩") for game in tries]
    if len(rows) > _MOST_ROWS:
        rows[1 : 2 - _MOST_ROWS] = ["⋯"]
    lines = [
        f"🕷️ {site_name()} · {date_text(day)} · {suits_text(last.deal.suits)}",
        *rows,
        _outcome(last, len(tries), first_time),
        " · ".join(_honours(day, history)),
        link,
    ]
    return "\n".join(filter(None, lines))


def _row(runs: int, square: str) -> str:
    return square * runs + "⬜" * (RUNS_TO_WIN - runs)


def _outcome(last: Game, number: int, first_time: bool) -> str:
    result = last.result
    if not result.won:
        return gettext("Not won yet. Can you do it?")
    if first_time:
        text = gettext("Won first time in %(time)s")
    elif number > 1:
        text = gettext("Won on try %(number)s in %(time)s")
    else:
        text = gettext("Won in %(time)s")
    won = text % {"number": number, "time": clock_text(result.time_ms)}
    moves = ngettext("%(count)s move", "%(count)s moves", result.moves) % {"count": result.moves}
    return f"{won} · {moves}{' 💡' if result.assisted else ''}"


def _honours(day: date, history: History) -> list[str]:
    honours = []
    if (streak := history.streaks.get(day, 0)) > 1:
        text = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        honours.append(f"🔥 {text % {'count': streak}}")
    trophy = history.trophy_for(day)
    if trophy.metal:
        honours.append(f"{_MEDALS[trophy.metal]} {trophy.won}/{trophy.days}")
    return honours
