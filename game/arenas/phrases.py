"""An arena in a few words."""

from datetime import timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext, ngettext

from game.accounts.templatetags.players import player_name
from game.arenas.models import PODIUM, Arena
from game.play.phrases import suits_text
from game.previews.preview import Place, dotted
from game.protocol.arenas import ArenaPhase
from game.races.terms import minutes_text


def terms_text(arena: Arena) -> str:
    goal = ngettext("Duels to %(count)s run", "Duels to %(count)s runs", arena.goal)
    return dotted(
        suits_text(arena.suits), goal % {"count": arena.goal}, minutes_text(arena.event.length)
    )


def timing_text(arena: Arena) -> str:
    """For an arena that is under way or soon to start."""
    rounded_up = timezone.now() - timedelta(seconds=59)
    if arena.phase is ArenaPhase.WAITING:
        return gettext("Starts in %(time)s") % {"time": timeuntil(arena.starts_at, rounded_up)}
    return gettext("Under way, ends in %(time)s") % {"time": timeuntil(arena.ends_at, rounded_up)}


def points_text(points: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", points) % {"count": points}


def podium_of(arena: Arena) -> list[Place]:
    leaders = arena.entrants.filter(removed=False, points__gt=0).select_related("player")
    return [
        Place(place, player_name(one.player, one.nickname), points_text(one.points))
        for place, one in enumerate(leaders[:PODIUM], start=1)
    ]
