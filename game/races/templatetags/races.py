from datetime import timedelta
from typing import Any

from django import template
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.accounts.models import User
from game.accounts.templatetags.players import player_name
from game.engine.cards import SUIT_COUNTS
from game.play.models import Game
from game.races import listing
from game.races.models import Seat

_BOT_NAMES = {"easy": _("Easy bot"), "medium": _("Medium bot"), "hard": _("Hard bot")}

register = template.Library()

register.simple_tag(listing.open_rooms)
register.simple_tag(listing.live_races)


@register.inclusion_tag("races/_quick.html", takes_context=True)
def quick_race_buttons(context: template.Context) -> dict[str, Any]:
    waiting = listing.waiting_for_quick_race()
    player: User | None = context.get("player")
    return {
        "queues": [(suits, waiting[suits]) for suits in SUIT_COUNTS],
        "awaiting": listing.races_awaiting(player) if player else [],
    }


@register.filter
def racer_name(racer: Seat | Game) -> str:
    game = racer.ghost if isinstance(racer, Seat) else racer
    if game and game.bot:
        return str(_BOT_NAMES[game.bot])
    name = player_name((game or racer).player)
    if isinstance(racer, Seat) and game:
        return gettext("Ghost of %(name)s") % {"name": name}
    return name


@register.filter
def minutes(time: timedelta) -> str:
    return f"{round(time.total_seconds() / 60)}\u00a0min"
