"""A club's deal: an any-time race with no host, which only the club's members can see."""

from collections.abc import Mapping
from contextlib import suppress

from django.db.models import QuerySet

from game.accounts.models import User
from game.clubs import seasons
from game.clubs.access import with_club_link
from game.clubs.models import ClubDeal, Member, lock_club
from game.internals.prepared import prepared
from game.protocol.errors import Refused
from game.protocol.pages import RoomPage
from game.races import lobby
from game.races.formats.anytime import AnyTime
from game.races.models import Race


class ClubDealRace(AnyTime):
    name = "club"
    members_only = True
    can_play_again = False

    def members(self, race: Race) -> Mapping[int, str]:
        return dict(_nicknames(race.pk))

    def gather(self, race: Race) -> None:
        """Unlike other any-time races, it stays open with nobody in it."""
        self.move_on(race)

    def start(self, race: Race, player_pk: int) -> None:
        lobby.join(race.pk, player_pk)  # a member takes a seat by starting
        super().start(race, player_pk)

    def seats_placed(self, race: Race) -> None:
        for deal in ClubDeal.objects.filter(race=race):
            with suppress(Refused):  # the club has just been deleted
                seasons.store_table(lock_club(deal.club_id), deal.month)

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        return with_club_link(page, player, deals__race=race)


@prepared
def _nicknames(race_pk: int) -> QuerySet[Member, tuple[int, str]]:
    members = Member.objects.filter(club__deals__race=race_pk)
    return members.order_by().values_list("player", "nickname")
