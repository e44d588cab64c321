from datetime import datetime
from functools import partial
from urllib.parse import quote

from django import template
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import get_template
from django.utils.formats import date_format, get_format, number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from game.accounts.models import User
from game.accounts.templatetags.players import player_name
from game.dailies import par
from game.dailies.trophies import Trophy
from game.leaderboards.derive.scorecard import daily_value
from game.leaderboards.reading import Page, Row
from game.leaderboards.tables import WIN_METRICS, Metric
from game.play.models import Game
from game.play.phrases import GRADE_NAMES, suits_text
from game.play.views.summary import clock_text
from game.preferences.dates import date_text

register = template.Library()
register.filter("suits_text", suits_text)


@register.simple_tag
def table_rows(page: Page, own_page: str, locked: bool, undated: bool, strict: bool) -> SafeString:
    """The viewer's row is on every page. If unlisted, it comes before the row it would displace."""
    draw = get_template("leaderboards/_row.html").render

    def rendered(rows: list[Row], **shared: object) -> dict[tuple[int, bool], str]:
        return {
            (row.rank, row.listed): draw(_cells(row, page.table.metric) | shared) for row in rows
        }

    key = make_template_fragment_key("table_rows", [page.table.key, page.places, locked, undated])
    others = partial(rendered, locked=locked, undated=undated, strict=strict)
    rows = caches["template_fragments"].get_or_set(key, lambda: others(page.rows), 3) or {}
    if page.own:
        rows |= rendered([page.own], own=True, own_page=own_page, undated=undated, strict=strict)
    return SafeString("".join(rows[place] for place in sorted(rows)))


def _cells(row: Row, metric: Metric) -> dict[str, object]:
    """A row's words and figures. Working them out in the template would cost twice as much."""
    player, result, name = row.player, row.game.result, player_name(row.player)
    time, moves = stopwatch(result.time_ms), str(result.moves)
    figures = {
        Metric.TIME: time,
        Metric.SCORE: result.score,
        Metric.MOVES: moves,
        Metric.STREAK: row.streak,
        Metric.RATE: row.rate and gettext("%(percent)s%%") % {"percent": row.rate.percent},
        Metric.RATING: row.rating,
    }
    has_profile = player.is_active and not player.is_guest
    return {
        "row": row,
        "rank": number_format(row.rank, force_grouping=True),
        "name": name,
        "profile_link": has_profile and f"/players/{quote(player.username, safe='')}/",
        "result": metric in WIN_METRICS and result,
        "grade": GRADE_NAMES.get(row.game.deal.grade),
        "main_figure": str(figures[metric]),
        "other_figure": moves if metric is Metric.TIME else time,
        "date": row.game.ended_at and date_text(row.game.ended_at, "j N Y"),
        "replay_link": f"{row.game.get_absolute_url()}replay/",
        "replay_label": gettext("Replay the game of %(name)s") % {"name": name},
    }


@register.inclusion_tag("leaderboards/_par.html")
def daily_par(attempt: Game, viewer: User | None) -> dict[str, object]:
    """The bot's run beside the viewer's own, compared as the day's table would."""
    run = par.for_attempt(attempt, viewer.pk if viewer else None)
    if run is None:
        return {}
    lead = daily_value(run.result) - daily_value(attempt.result)
    time = clock_text(run.result.time_ms)
    return {"par": run, "time": time, "lead": lead, "secret": attempt.deal.secret}


@register.filter
def trophy_name(trophy: Trophy) -> str:
    names = {
        "bronze": gettext("Bronze trophy for %(month)s"),
        "silver": gettext("Silver trophy for %(month)s"),
        "gold": gettext("Gold trophy for %(month)s"),
        None: gettext("No trophy yet for %(month)s"),
    }
    return names[trophy.metal] % {"month": date_format(trophy.month, "F Y")}


@register.filter
def next_trophy(trophy: Trophy) -> str:
    texts = {
        "bronze": gettext("%(count)s more for bronze"),
        "silver": gettext("%(count)s more for silver"),
        "gold": gettext("%(count)s more for gold"),
    }
    return texts[trophy.next_metal] % {"count": trophy.missing} if trophy.next_metal else ""


@register.filter
def stopwatch(milliseconds: int) -> str:
    """To the tenth of a second: 0:07.3, 12:34.0, 1:02:03.9."""
    tenths = milliseconds // 100 % 10
    return f"{clock_text(milliseconds)}{get_format('DECIMAL_SEPARATOR')}{tenths}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "±0"


@register.filter
def local_time(moment: datetime) -> str:
    """In UTC, until the page's script puts it in the visitor's time zone."""
    markup = '<time data-local datetime="{}">{}\u00a0UTC</time>'
    return format_html(markup, moment.isoformat(), f"{moment:%H:%M}")
