"""An arena's link, in a chat app."""

from zoneinfo import ZoneInfo

from django.utils.translation import gettext

from game.arenas.access import arena_for
from game.arenas.models import Arena
from game.arenas.phrases import podium_of, terms_text
from game.preferences.dates import date_text
from game.previews.preview import Preview, dotted
from game.protocol.errors import Refused


def arena_preview(code: str) -> Preview | None:
    try:
        arena = arena_for(None, code)
    except Refused:
        return None
    return _result(arena) if arena.ended_at else _invitation(arena)


def _invitation(arena: Arena) -> Preview:
    """Chat apps cache a preview for long, so this one gives the date, and no countdown."""
    start = arena.starts_at.astimezone(ZoneInfo(arena.event.zone))
    when = f"{date_text(start, 'DATETIME_FORMAT')} {start.tzname()}"
    headline, terms = gettext("Join the arena"), terms_text(arena)
    how = gettext("One short duel after another. No account needed.")
    description = f"{dotted('Spider Solitaire', when, terms)}. {how}"
    return Preview(dotted(arena.name, headline), description, headline, arena.name, terms)


def _result(arena: Arena) -> Preview:
    places = podium_of(arena)
    headline, terms = gettext("Arena results"), terms_text(arena)
    description = dotted(*map(str, places)) or terms
    title = dotted(arena.name, headline)
    return Preview(title, description, headline, arena.name, terms, podium=tuple(places))
