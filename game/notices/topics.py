"""What a player can ask to be told about. Each kind of notice belongs to one topic."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.accounts.models import User


class Topic(models.TextChoices):
    CHALLENGES = "challenges", _("Someone challenges me")
    TURNS = "turns", _("A rival has played, or my race is about to close")
    CLUB_DEALS = "club_deals", _("My club’s deal is about to close and I have not played")
    EVENTS = "events", _("An event that I chose is about to start")
    RESULTS = "results", _("The results are in")
    GHOSTS = "ghosts", _("Someone beats my ghost")
    REPORTS = "reports", _("A report needs a moderator")
    HOLDS = "holds", _("A held result needs a moderator")
    TROUBLE = "trouble", _("A back-up fails, or the disk is nearly full")


# A challenge has its own box, and the front page lists each club's deal.
ALWAYS_ON_SITE = (Topic.CHALLENGES, Topic.CLUB_DEALS)
_FOR_MODERATORS = (Topic.REPORTS, Topic.HOLDS)


def topics_for(player: User | None) -> list[Topic]:
    moderator = player is not None and player.is_staff
    offered = dict.fromkeys(_FOR_MODERATORS, moderator)
    offered[Topic.TROUBLE] = player is not None and player.is_superuser
    return [topic for topic in Topic if offered.get(topic, True)]
