"""Whose seats let a rated race change ratings. Seats are expected to come with their players."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from game.internals.prepared import prepared
from game.races.models import Race, Seat
from game.races.terms import MIN_RACERS


@prepared
def seats_with_players(race_pk: int) -> QuerySet[Seat]:
    return Seat.objects.filter(race=race_pk).select_related("player")


def unrated_by(race: Race, seats: Iterable[Seat]) -> str:
    """A `Race.UnratedBy`, or nothing. A guest's or a bot's seat could be a rival's scout."""
    players = [seat.player for seat in seats if seat.player] if race.rated else []
    if any(player.is_guest for player in players):
        return Race.UnratedBy.GUEST
    mixed = len({player.is_bot for player in players}) > 1
    return Race.UnratedBy.BOT if mixed else ""


def accounts_in(seats: Iterable[Seat]) -> int:
    """How many accounts would race. One who plays solo in the queue has yet to say yes."""
    return sum(not (s.player is None or s.player.is_guest or s.playing_solo) for s in seats)


def kept_for_accounts(race: Race, seats: Iterable[Seat]) -> bool:
    """Whether it is a quick race with enough accounts to be rated, which a guest would prevent."""
    return race.quick and accounts_in(seats) >= MIN_RACERS


def giving_way(race: Race, seats: Collection[Seat]) -> list[Seat]:
    """The guests who must leave the race to its accounts. Nobody has to do so twice running."""
    if not kept_for_accounts(race, seats):
        return []
    return [seat for seat in seats if seat.player and seat.player.is_guest and not seat.gave_way]
