"""How much may be imported. Every limit is applied before the record is replayed."""

from datetime import timedelta

from allauth.core import ratelimit
from allauth.core.internal.ratelimit import get_ip
from django.core.cache import cache
from django.db.models import Sum
from django.http import HttpRequest
from django.utils import timezone

from game.accounts.guests import current_player
from game.accounts.models import User

# Actions that one player may have stored lately: fifty games of 200 moves, every day.
QUOTA = 300_000
QUOTA_PERIOD = timedelta(days=30)
# Actions replayed in a day, legal or not, for all the players at one address.
ADDRESS_QUOTA = 1_000_000
_DAY_SECONDS = 24 * 3600


class OverLimit(Exception):
    pass


def charge_record(request: HttpRequest) -> None:
    """Raises `OverLimit`."""
    if not ratelimit.consume(request, action="import", key=_sender(request)):
        raise OverLimit


def charge_actions(request: HttpRequest, actions: int) -> None:
    """Raises `OverLimit`, and then charges nothing, so that trying again uses nothing up."""
    player = current_player(request)
    if player and _stored_lately(player) + actions > QUOTA:
        raise OverLimit
    # Refused and removed games are not stored, and a new guest costs nothing, so count work too.
    limits = {
        f"import:sender:{_sender(request)}": QUOTA,
        f"import:address:{get_ip(request)}": ADDRESS_QUOTA,
    }
    if any(cache.get(key, 0) + actions > limit for key, limit in limits.items()):
        raise OverLimit
    for key in limits:
        try:
            cache.incr(key, actions)
        except ValueError:  # the day's first
            cache.set(key, actions, _DAY_SECONDS)


def _sender(request: HttpRequest) -> str:
    """All who have no session at one address count as one."""
    player = current_player(request)
    return str(player.pk) if player else get_ip(request)


def _stored_lately(player: User) -> int:
    lately = player.games.filter(imported_at__gt=timezone.now() - QUOTA_PERIOD)
    return int(lately.aggregate(actions=Sum("result__moves", default=0))["actions"])
