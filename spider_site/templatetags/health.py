from django import template

from game.accounts.models import User
from game.moderation.waiting import waiting_for
from spider_site.health.activity import by_day
from spider_site.health.findings import findings

register = template.Library()


@register.simple_tag
def site_health(moderator: User) -> dict[str, object]:
    """Only an administrator is told about the machine."""
    return {
        "waiting": waiting_for(moderator),
        "findings": findings() if moderator.is_superuser else [],
        "days": by_day(),
    }
