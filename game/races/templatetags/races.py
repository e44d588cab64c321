from datetime import timedelta

from django import template
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.accounts.templatetags.players import player_name
from game.engine.cards import SUIT_COUNTS
from game.play.models import Game
from game.races import listing
from game.races.models import Seat
from game.races.views import queue

_BOT_NAMES = {"easy": _("Easy bot"), "medium": _("Medium bot"), "hard": _("Hard bot")}

register = template.Library()

register.simple_tag(listing.listing_stamp)
register.simple_tag(listing.open_rooms)
register.simple_tag(listing.live_races)
register.simple_tag(listing.recent_races)
register.simple_tag(listing.live_solo_games)
register.simple_tag(listing.races_awaiting)
register.simple_tag(queue.kept_place)


@register.simple_tag
def quick_queues() -> list[tuple[int, int]]:
    waiting = listing.waiting_for_quick_race()
    return [(suits, waiting[suits]) for suits in SUIT_COUNTS]


@register.filter
def racer_name(racer: Seat | Game) -> str:
    game = racer.ghost if isinstance(racer, Seat) else racer
    if game and game.bot:
        if isinstance(racer, Seat) and racer.nickname:
            return gettext("%(nickname)s (bot)") % {"nickname": racer.nickname}
        return str(_BOT_NAMES[game.bot])
    name = player_name((game or racer).player)
    if isinstance(racer, Seat) and game:
        return gettext("Ghost of %(name)s") % {"name": name}
    return name


@register.filter
def placed_name(seat: Seat) -> str:
    """As its own room knows the racer. Public lists show no nickname."""
    name = player_name(seat.player, seat.nickname) if seat.player else racer_name(seat)
    return f"{seat.place}. {name}" if seat.place else name


@register.filter
def minutes(time: timedelta) -> str:
    return f"{round(time.total_seconds() / 60)}\u00a0min"
