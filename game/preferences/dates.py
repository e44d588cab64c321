"""Dates in words, for code and for templates."""

from datetime import date

from django.template import Library
from django.utils.formats import date_format, get_format
from django.utils.translation import pgettext

register = Library()


@register.filter(expects_localtime=True)
def date_text(day: date, pattern: str = "j F Y") -> str:
    """As Django's `date`, except that French writes the first of a month as an ordinal."""
    first = "".join(f"\\{letter}" for letter in pgettext("first day of a month", "1"))
    return date_format(day, get_format(pattern).replace("j", first) if day.day == 1 else pattern)
