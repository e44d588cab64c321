from typing import Any

from django import template

from game.accounts.models import User
from game.holds import checking
from game.holds.reasons import IN_PLAIN_WORDS
from game.play.models import Result
from game.screening.verdicts import Reason

register = template.Library()


@register.inclusion_tag("holds/_notice.html")
def hold_notice(result: Result, player: User | None) -> dict[str, Any]:
    """It shows only to the result's own player."""
    if not (player and result.game.player_id == player.pk):
        return {}
    checking.screen_now(result)
    return {"screening": result.screening if result.held else None}


@register.filter
def in_plain_words(reason: str) -> str:
    return str(IN_PLAIN_WORDS[Reason(reason)])
