"""Whether a rated race can change ratings. Load its seats with `seats_with_players`."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from game.internals.prepared import prepared
from game.play.models import Game
from game.races.models import Race, Seat
from game.races.terms import MIN_RACERS


@prepared
def seats_with_players(race_pk: int) -> QuerySet[Seat]:
    return Seat.objects.filter(race=race_pk).select_related("player")


def unrated_by(race: Race, seats: Iterable[Seat]) -> str:
    """The `Race.UnratedBy`, or "". A racer could use a guest or a bot to look at the cards."""
    players = [seat.player for seat in seats if seat.player] if race.rated else []
    if any(player.is_guest for player in players):
        return Race.UnratedBy.GUEST
    mixed = len({player.is_bot for player in players}) > 1
    return Race.UnratedBy.BOT if mixed else ""


def accounts_in(seats: Iterable[Seat]) -> int:
    """How many accounts would race. One who plays solo in the queue has yet to say yes."""
    return sum(not (s.player is None or s.player.is_guest or s.playing_solo) for s in seats)


def enough_accounts(seats: Iterable[Seat]) -> bool:
    """Whether the accounts could have a rated race among themselves, which a guest would spoil."""
    return accounts_in(seats) >= MIN_RACERS


def rated_games_under_way() -> QuerySet[Game]:
    return Game.objects.filter(seat__race__rated=True, ended_at=None, deadline__gt=timezone.now())
