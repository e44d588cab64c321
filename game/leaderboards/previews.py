"""A daily's link, in a chat app."""

from django.utils.translation import gettext

from game.leaderboards.filters import parse_day
from game.preferences.dates import date_text
from game.previews.preview import Preview, dotted


def daily_preview(day: str) -> Preview:
    headline, date = gettext("Daily deal"), date_text(parse_day(day))
    rule = gettext("One deal for everyone. Can you win it?")
    return Preview(dotted(headline, date), dotted("Spider Solitaire", rule), headline, date, rule)
