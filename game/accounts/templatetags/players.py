from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from game.accounts.models import User

register = template.Library()


@register.filter
def player_name(player: User | None, nickname: str = "") -> str:
    if not player:
        return gettext("Deleted player")
    if not player.is_active:
        return gettext("Banned player")
    return name_even_if_banned(player, nickname)


def name_even_if_banned(player: User, nickname: str = "") -> str:
    """For moderators only, since a player may have been banned for their name."""
    if player.is_guest and nickname:
        return gettext("%(nickname)s (guest)") % {"nickname": nickname}
    if player.is_guest:
        return gettext("Guest %(number)s") % {"number": player.pk}
    if player.is_bot:
        return gettext("%(nickname)s (bot)") % {"nickname": player.username}
    return player.username


@register.filter
def bdi(name: str) -> SafeString:
    """Isolates a name within a sentence, so that a browser's translator leaves it alone."""
    return format_html("<bdi>{}</bdi>", name)
