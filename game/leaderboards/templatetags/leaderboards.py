from datetime import datetime

from django import template
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import get_template
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.accounts.models import User
from game.dailies import par
from game.leaderboards.derive.sheet import daily_value
from game.leaderboards.reading import Page, Row
from game.play.models import Deal, Game
from game.play.phrases import GRADE_NAMES, suits_text
from game.play.views.summary import clock_text

register = template.Library()
register.filter("suits_text", suits_text)


@register.filter
def grade_badge(deal: Deal) -> str:
    """Nothing for a deal that was never graded."""
    name = GRADE_NAMES.get(deal.grade)
    return format_html('<span class="badge grade {}">{}</span>', deal.grade, name) if name else ""


@register.simple_tag
def table_rows(page: Page, own_page: str, locked: bool, undated: bool) -> SafeString:
    """The viewer's row is on every page. If unlisted, it precedes the one it would displace."""
    look = {"metric": page.table.metric, "locked": locked, "undated": undated}

    def drawn(rows: list[Row], **mine: object) -> dict[tuple[int, bool], str]:
        draw = get_template("leaderboards/_row.html").render
        return {(row.rank, row.listed): draw({**look, **mine, "row": row}) for row in rows}

    key = make_template_fragment_key("table_rows", [page.table.key, page.places, look])
    rows = caches["template_fragments"].get_or_set(key, lambda: drawn(page.rows), 3) or {}
    if page.own:
        rows |= drawn([page.own], own=True, own_page=own_page)
    return SafeString("".join(rows[place] for place in sorted(rows)))


@register.inclusion_tag("leaderboards/_par.html")
def daily_par(attempt: Game, viewer: User | None) -> dict[str, object]:
    """The bot's run beside the viewer's own, compared as the day's table would."""
    run = par.for_attempt(attempt, viewer.pk if viewer else None)
    if run is None:
        return {}
    lead = daily_value(run.result) - daily_value(attempt.result)
    return {"par": run, "lead": lead, "secret": attempt.deal.secret}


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
