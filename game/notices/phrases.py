"""Words that several kinds of notice share."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext


def time_left_text(moment: datetime) -> str:
    """To the nearest day, hour or minute. `timeuntil` alone would call 2 h 59 two hours."""
    left = moment - timezone.now()
    unit = next((one for one in (timedelta(days=1), timedelta(hours=1)) if one <= left), None)
    return timeuntil(moment + (unit / 2 if unit else timedelta(minutes=1)), timezone.now(), depth=1)


def placing_text(place: int, among: int) -> str:
    return gettext("No. %(place)s of %(among)s") % {"place": place, "among": among}
