"""An arena's duel: a race of two, which the first to reach the goal ends."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from game.accounts.models import User
from game.arenas import scoring
from game.arenas.models import Arena, Pairing
from game.play.models import Game
from game.protocol.pages import BackLink, RoomPage
from game.races import lifecycle
from game.races.clock import Clock
from game.races.formats.live import Live, bring_forward, note_table_open, time_out
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat


class Duel(Live):
    """If its rival is a bot that reaches the goal, its `deadline` is the time of that win."""

    name = "duel"
    guards_cards = True
    takes_latecomers = False
    can_play_again = False
    title = gettext_lazy("Arena duel")

    def gather(self, race: Race) -> None:
        """A duel has no lobby."""

    def table_opened(self, seat: Seat, game: Game) -> None:
        note_table_open(seat.pk, False)

    def game_ended(self, race: Race, unfinished: Collection[int], won_at: datetime | None) -> None:
        if won_at:
            bring_forward(race, won_at, unfinished)
            time_out(race, unfinished)
        else:
            super().game_ended(race, unfinished, None)

    def seats_placed(self, race: Race) -> None:
        scoring.score_duel(race.pk)

    def clock(self, race: Race, seat: Seat | None = None) -> Clock:
        """Until the end it shows the time limit, which does not give away a bot's win."""
        clock = super().clock(race, seat)
        if race.starts_at and not race.ended_at:
            return clock._replace(deadline=race.starts_at + race.time_limit)
        return clock

    def visit(self, race: Race, player: User) -> str | None:
        """A duel is played on its arena's page, which alone leads to the next."""
        playing = Pairing.objects.filter(seat__race=race, entrant__player=player, outcome="")
        own = playing.filter(entrant__removed=False).select_related("entrant__arena").first()
        return own.entrant.arena.path if own else None

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        """A link that is not public is given only to those who have used it."""
        known = Q(public=True) | Q(entrants__player=player.pk if player else 0, club=None)
        known |= Q(club__members__player=player.pk if player else 0)
        arenas = Arena.objects.filter(entrants__pairings__seat__race=race).filter(known)
        arena = arenas.select_related("event").first()
        return replace(page, arena=BackLink(arena.name, arena.path)) if arena else page


def cut_short(race_pk: int) -> None:
    """Place a duel as it stands, or as soon as its countdown has ended."""
    with changing(race_pk) as race:
        if race.starts_at and not race.ended_at:
            end = max(race.starts_at, timezone.now())
            bring_forward(race, end, lock_unfinished_games(race_pk))
    lifecycle.finish_if_overdue(race)
