"""An arena in a few words."""

from datetime import timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext, ngettext

from game.arenas.models import Arena
from game.play.phrases import suits_text
from game.previews.preview import dotted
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
