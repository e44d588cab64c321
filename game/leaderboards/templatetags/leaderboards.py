from django import template
from django.utils.formats import get_format

from game.leaderboards.views.controls import suits_text

register = template.Library()
register.filter("suits_text", suits_text)


@register.filter
def stopwatch(milliseconds: int) -> str:
    """To the tenth of a second: 0:07.3, 12:34.0, 1:02:03.9."""
    seconds, tenths = divmod(milliseconds // 100, 10)
    hours, minutes = divmod(seconds // 60, 60)
    larger = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{larger}:{seconds % 60:02}{get_format('DECIMAL_SEPARATOR')}{tenths}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "±0"
