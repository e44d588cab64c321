"""A daily's link, in a chat app."""

from django.utils.formats import date_format
from django.utils.translation import gettext

from game.leaderboards.filters import parse_day
from game.previews.preview import Preview, dotted


def daily_preview(day: str) -> Preview:
    headline, date = gettext("Daily deal"), date_format(parse_day(day), "j F Y")
    rule = gettext("One deal for everyone. Can you win it?")
    return Preview(dotted(headline, date), dotted("Spider Solitaire", rule), headline, date, rule)
