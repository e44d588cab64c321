from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.timesince import timesince

from game.accounts.models import User
from game.notices.reading import Reading
from game.notices.transports import SITE

register = template.Library()


@register.simple_tag
def news_for(player: User | None, below: str = "/") -> list[Reading]:
    """The player's unseen notices that lead to a page at or below this path."""
    unseen = SITE.unseen(player) if player else []
    return [reading for reading in unseen if reading.message.path.startswith(below)]


@register.filter
def age(moment: datetime) -> str:
    """In one unit, and never less than a minute."""
    now = timezone.now()
    return timesince(min(moment, now - timedelta(minutes=1)), now, depth=1)
