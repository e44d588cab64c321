"""The preview of a club's link in a chat app."""

from django.utils.translation import gettext

from game.clubs.access import club_for
from game.clubs.models import Club
from game.play.phrases import suits_text
from game.previews.preview import Preview, dotted
from game.protocol.errors import Refused


def invitation_preview(code: str) -> Preview | None:
    """Chat apps cache a preview for long, so this one names no member."""
    try:
        club, _ = club_for(None, code)
    except Refused:
        return None
    pace = {
        Club.Every.DAY: gettext("A deal every day"),
        Club.Every.WEEKDAY: gettext("A deal every weekday"),
        Club.Every.WEEK: gettext("A deal every week"),
    }[Club.Every(club.every)]
    headline, terms = gettext("Join the club"), dotted(pace, suits_text(club.suits))
    description = dotted("Spider Solitaire", terms)
    return Preview(dotted(club.name, headline), description, headline, club.name, terms)
