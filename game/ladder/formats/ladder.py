"""A race against one of the ladder's bots, whose results offer the next bot."""

from django.urls import reverse
from django.utils.translation import gettext
from msgspec.structs import replace

from game.accounts.models import User
from game.ladder.models import LadderRace
from game.ladder.rungs import BY_SLUG, Rung
from game.protocol.pages import NextRace, NextRaces, RoomPage
from game.races.formats.ghost import GhostRace
from game.races.models import Race


class Ladder(GhostRace):
    name = "ladder"

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        rung = BY_SLUG[LadderRace.objects.get(race=race).rung]
        if above := rung.above:
            onward = _offer(above, gettext("Next bot: %(name)s") % {"name": above.name})
        else:
            onward = _offer(rung, gettext("Race %(name)s again") % {"name": rung.name})
        offers = NextRaces(after_win=onward, otherwise=_offer(rung, gettext("Try again")))
        return replace(page, next_races=offers)


def _offer(rung: Rung, label: str) -> NextRace:
    return NextRace(label, reverse("ladder:race", args=[rung.slug]))
