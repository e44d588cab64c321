from django import template
from django.utils.formats import get_format

from game.leaderboards.views.controls import suits_text
from game.play.clocks import clock_text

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
