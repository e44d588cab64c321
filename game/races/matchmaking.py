"""Quick races: rated public rooms that fill with whoever comes, and start by themselves."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from game import advisory_locks
from game.accounts.models import User
from game.play import starting
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.races import ghosts, lifecycle, lobby, stakes
from game.races.locking import changing
from game.races.models import Race, Seat
from game.races.terms import Terms

QUICK_CAPACITY = 8


@transaction.atomic
def quick_race(player: User, suits: int, *, playing_solo: bool = False) -> Race:
    """Seat the player in the room that is filling, or in a new one.

    One who is `playing_solo` meanwhile says yes to a rival by asking again without that.
    One who is still playing a rated race is given that race.
    """
    # Or two players who arrive together would open a room each.
    advisory_locks.lock(advisory_locks.matchmaking(suits))
    under_way = lifecycle.rated_games_under_way().filter(player=player)
    if unfinished := Race.objects.filter(seats__game__in=under_way).first():
        return unfinished
    filling = Race.objects.filter(quick=True, deal__suits=suits, starts_at=None, ended_at=None)
    filling = filling.filter(allow_bots=player.is_bot)
    race = _room_for(player, filling.select_for_update(of=["self"], no_key=True).order_by("pk"))
    if race is None:
        terms = Terms(
            suits=suits, rated=True, public=True, capacity=QUICK_CAPACITY, allow_bots=player.is_bot
        )
        race = lifecycle.arrange(None, terms, kind=Race.Kind.QUICK)
    changed_mind = race.seats.filter(player=player, playing_solo=not playing_solo)
    if changed_mind.update(playing_solo=playing_solo, seen_at=timezone.now()):
        with changing(race.pk) as locked:
            lifecycle.gather(locked)
    else:
        lobby.join(race.pk, player.pk, playing_solo=playing_solo)
    race.refresh_from_db()
    return race


def _room_for(player: User, filling: Iterable[Race]) -> Race | None:
    """Their own room, or else the oldest that takes them, and first one with their own kind."""
    rooms = {room: stakes.seats_with_players(room.pk) for room in filling}
    for room, seats in rooms.items():
        if any(seat.player_id == player.pk for seat in seats):
            return room

    def has_own_kind(room: Race) -> bool:
        return any(seat.player and seat.player.is_guest == player.is_guest for seat in rooms[room])

    candidates = [room for room, seats in rooms.items() if _takes(room, seats, player)]
    return next(filter(has_own_kind, candidates), next(iter(candidates), None))


def _takes(room: Race, seats: list[Seat], player: User) -> bool:
    if len(seats) >= room.capacity:
        return False
    if player.is_guest:
        return not stakes.kept_for_accounts(room, seats)
    # A guest who will not give way leaves the race unrated, so it gets one account and no more.
    held_by_guest = any(seat.gave_way and seat.player and seat.player.is_guest for seat in seats)
    return not (held_by_guest and stakes.accounts_in(seats))


def queue_kept_by(player: User) -> Race | None:
    """The quick race in which the player has a place while they play solo."""
    kept = Race.objects.filter(seats__player=player, seats__playing_solo=True, ended_at=None)
    return kept.select_related("deal").order_by("pk").last()


def requeue(race: Race, player: User) -> Race | None:
    """Put someone who was away, or gave way to accounts, back in the queue, once."""
    if not (race.quick and race.absentees.filter(pk=player.pk).exists()):
        return None
    with transaction.atomic():
        queued = quick_race(player, race.deal.suits)
        race.absentees.remove(player)
        if player.is_guest and queued != race:
            queued.seats.filter(player=player).update(gave_way=True)
    return queued


def take_over(race_pk: int, player_pk: int) -> None:
    """Make a quick race that nobody else joined into its one player's friendly room."""
    with changing(race_pk) as race:
        lobby.require_lobby(race)
        if not race.quick or [seat.player_id for seat in race.seats.all()] != [player_pk]:
            raise Refused(ErrorCode.FORBIDDEN, "only a lone quick racer can do that")
        race.kind, race.host_id = Race.Kind.HOSTED, player_pk
        race.quick = race.rated = race.public = False
        race.absentees.clear()
        race.seats.update(playing_solo=False)


@transaction.atomic
def leave_for_ghost(race: Race, player: User) -> Race:
    """Stop waiting, and race someone's finished game. Raises `Refused`, and keeps the seat."""
    lobby.leave(race.pk, player.pk)
    ghost = ghosts.pick_ghost(player, race.deal.suits)
    if ghost is None:
        raise Refused(ErrorCode.NOT_FOUND, "there is no ghost to race")
    return ghosts.race_ghost(player, ghost)


def leave_for_solo(race: Race, player: User) -> Game:
    """Stop waiting, and play alone. A solo game under way is resumed. Raises `Refused`."""
    lobby.leave(race.pk, player.pk)
    return starting.resume_or_start(player, race.deal.suits)
