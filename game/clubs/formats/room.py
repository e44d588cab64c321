"""A club's live match: an ordinary unlisted room, with a link back to the club."""

from game.accounts.models import User
from game.clubs.access import with_club_link
from game.protocol.pages import RoomPage
from game.races.formats.hosted import Hosted
from game.races.models import Race


class ClubRoom(Hosted):
    name = "club_match"
    carries_over = True

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        return with_club_link(page, player, matches__race__match=race.match_id)
