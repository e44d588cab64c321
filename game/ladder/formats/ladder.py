"""A race against one of the ladder's bots, whose results offer the next bot."""

from django.urls import reverse
from django.utils.translation import gettext
from msgspec.structs import replace

from game.accounts.models import User
from game.ladder.models import LadderRace
from game.ladder.rungs import ABOVE
from game.play.cast import BOTS, Bot
from game.protocol.pages import NextRace, NextRaces, RoomPage
from game.races.formats.ghost import GhostRace
from game.races.models import Race


class Ladder(GhostRace):
    name = "ladder"

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        bot = BOTS[LadderRace.objects.get(race=race).rung]
        if above := ABOVE.get(bot):
            onward = _offer(above, gettext("Next bot: %(name)s") % {"name": above.name})
        else:
            onward = _offer(bot, gettext("Race %(name)s again") % {"name": bot.name})
        offers = NextRaces(after_win=onward, otherwise=_offer(bot, gettext("Try again")))
        return replace(page, next_races=offers)


def _offer(bot: Bot, label: str) -> NextRace:
    return NextRace(label, reverse("ladder:race", args=[bot.slug]))
