from datetime import datetime

from django import template
from django.utils.formats import get_format
from django.utils.html import format_html

from game.leaderboards.views.controls import suits_text
from game.play.views.summary import clock_text

register = template.Library()
register.filter("suits_text", suits_text)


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
