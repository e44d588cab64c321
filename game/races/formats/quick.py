"""Quick races: rated public rooms that fill with whoever comes, and start by themselves."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from game import advisory_locks
from game.accounts.models import User
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import RoomPage
from game.protocol.races import Phase
from game.races import ghosts, lifecycle, lobby, rating_conditions
from game.races.formats.base import Search
from game.races.formats.hosted import Hosted
from game.races.formats.live import Live
from game.races.locking import changing
from game.races.models import Race, Seat, live_lobbies
from game.races.terms import MIN_RACERS, Terms

CAPACITY = 8
SEAT_LIFETIME = timedelta(seconds=15)  # for which a player who is away keeps their seat
GATHERING = timedelta(seconds=6)  # for which a room of two waits for more
ASKING = timedelta(seconds=15)  # the same, while one of them plays solo and has yet to say yes


def _lobbies() -> QuerySet[Race]:
    return live_lobbies().filter(format_name=Quick.name)


def _gathered_by(moment: datetime) -> QuerySet[Race]:
    return _lobbies().filter(gathers_until__lte=moment)


def _with_seat_unseen_since(moment: datetime) -> QuerySet[Race]:
    return _lobbies().filter(Exists(Seat.objects.filter(race=OuterRef("pk"), seen_at__lt=moment)))


class Quick(Live):
    name = "quick"
    is_queue = True
    searches = (
        *Live.searches,
        Search(timedelta(), _gathered_by),
        Search(SEAT_LIFETIME, _with_seat_unseen_since),
    )
    title = gettext_lazy("Quick race")

    def before_seating(self, race: Race, player: User) -> None:
        """Nobody may come in by the room's code and spoil its ratings."""
        if race.allow_bots != player.is_bot or (
            player.is_guest
            and rating_conditions.enough_accounts(rating_conditions.seats_with_players(race.pk))
        ):
            raise Refused(
                ErrorCode.ROOM_FULL, "this quick race has no seat for your kind of player"
            )
        race.absentees.remove(player)

    def absentees(self, race: Race) -> Collection[int]:
        filling = race.phase is Phase.LOBBY
        return list(race.absentees.values_list("pk", flat=True)) if filling else ()

    def require_bot_allowed(self, race: Race, player_pk: int) -> None:
        if [seat.player_id for seat in race.seats.all()] != [player_pk]:
            raise Refused(ErrorCode.FORBIDDEN, "only a lone quick racer is offered bots")

    def before_bot(self, race: Race, player_pk: int) -> None:
        """The race becomes its one player's friendly room."""
        lobby.require_lobby(race)
        self.require_bot_allowed(race, player_pk)
        race.format_name, race.host_id = Hosted.name, player_pk
        race.rated = race.public = False
        race.absentees.clear()
        race.seats.update(playing_solo=False)

    def gather(self, race: Race) -> None:
        _free_deserted_seats(race)
        seats = rating_conditions.seats_with_players(race.pk)
        # A guest who gives way becomes an absentee, whose page queues them again. One who plays
        # solo has no such page, and stays until they have said yes or have failed to answer.
        for seat in _giving_way(seats):
            if seat.player and not seat.playing_solo:
                race.absentees.add(seat.player)
                seats.remove(seat)
                seat.delete()
        if self.expire_if_deserted(race, anyone_left=bool(seats) or race.absentees.exists()):
            return
        now = timezone.now()
        latest = now + (ASKING if any(seat.playing_solo for seat in seats) else GATHERING)
        until = min(race.gathers_until or latest, latest) if len(seats) >= MIN_RACERS else None
        race.gathers_until = until
        if (until and until <= now) or len(seats) >= race.capacity:
            with suppress(Refused):  # someone is not there: the sweep tries again
                self.count_down(race, seats)

    def is_ready(self, seat: Seat) -> bool:
        return not seat.playing_solo

    def staying(self, seats: Collection[Seat]) -> Collection[Seat]:
        leaving = _giving_way(seats)
        return [seat for seat in seats if seat not in leaving]

    def visit(self, race: Race, player: User) -> Race | None:
        """An absentee is put back in the queue, once."""
        if not race.absentees.filter(pk=player.pk).exists():
            return None
        with transaction.atomic():
            queued = quick_race(player, race.deal.suits)
            race.absentees.remove(player)
            if player.is_guest and queued != race:
                queued.seats.filter(player=player).update(gave_way=True)
        return queued

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        waiting = race.phase is Phase.LOBBY
        ghost = ghosts.pick_ghost(player, race.deal.suits) if player and waiting else None
        return replace(page, ghost_on_offer=ghost is not None)


def _free_deserted_seats(race: Race) -> None:
    """Free the seats of players who are away, did not answer, or are in another rated race."""
    now = timezone.now()
    unanswered = Q(playing_solo=True) if race.gathers_until and race.gathers_until <= now else Q()
    race.seats.filter(
        player__in=rating_conditions.rated_games_under_way().values("player")
    ).delete()
    deserted = race.seats.filter(Q(seen_at__lt=now - SEAT_LIFETIME) | unanswered | Q(player=None))
    if seats := list(deserted):
        # An absentee is seated again without being asked, so one who plays solo never becomes one.
        race.absentees.add(*(s.player_id for s in seats if s.player_id and not s.playing_solo))
        deserted.delete()


def _giving_way(seats: Collection[Seat]) -> list[Seat]:
    """The guests who must leave so that the race is rated. No guest is moved twice in a row."""
    if not rating_conditions.enough_accounts(seats):
        return []
    return [seat for seat in seats if seat.player and seat.player.is_guest and not seat.gave_way]


@transaction.atomic
def quick_race(player: User, suits: int, *, playing_solo: bool = False) -> Race:
    """Seat the player in the room that is filling, or in a new one.

    A player who queued with `playing_solo` accepts a rival by calling again without it.
    A player who is still in a rated race is given that race.
    """
    # Without the lock, two players who arrive together would open a room each.
    advisory_locks.lock(advisory_locks.matchmaking(suits))
    under_way = rating_conditions.rated_games_under_way().filter(player=player)
    if unfinished := Race.objects.filter(seats__game__in=under_way).first():
        return unfinished
    filling = _lobbies().filter(deal__suits=suits, allow_bots=player.is_bot)
    race = _room_for(player, filling.select_for_update(of=["self"], no_key=True).order_by("pk"))
    if race is None:
        terms = Terms(
            suits=suits, rated=True, public=True, capacity=CAPACITY, allow_bots=player.is_bot
        )
        race = lifecycle.arrange(None, terms, race_format=Quick)
    changed_mind = race.seats.filter(player=player, playing_solo=not playing_solo)
    if changed_mind.update(playing_solo=playing_solo, seen_at=timezone.now()):
        with changing(race.pk) as locked:
            locked.format.gather(locked)
    else:
        lobby.join(race.pk, player.pk, playing_solo=playing_solo)
    race.refresh_from_db()
    return race


def _room_for(player: User, filling: Iterable[Race]) -> Race | None:
    """Their own room, or else the oldest that takes them, preferring one with their own kind."""
    rooms = {room: rating_conditions.seats_with_players(room.pk) for room in filling}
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
        return not rating_conditions.enough_accounts(seats)
    # A guest who will not give way leaves the race unrated, so it gets one account and no more.
    held_by_guest = any(seat.gave_way and seat.player and seat.player.is_guest for seat in seats)
    return not (held_by_guest and rating_conditions.accounts_in(seats))


def queue_kept_by(player: User) -> Race | None:
    """The quick race in which the player has a place while they play solo."""
    kept = Race.objects.filter(seats__player=player, seats__playing_solo=True, ended_at=None)
    return kept.select_related("deal").order_by("pk").last()
