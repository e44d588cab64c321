"""A race's life, from top to bottom: it is arranged, gathers, starts, is played and is placed.

What players ask for along the way is in `lobby`. A function that takes a `race` expects it from
`locking.changing`, unless it says otherwise. Any may raise `Refused`.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from game import advisory_locks
from game.accounts.models import User, lock_player
from game.changes import announce, game_topic
from game.engine.cards import RUNS_TO_WIN
from game.internals.prepared import prepared
from game.play import dealing, ending, log
from game.play.models import Deal, Game
from game.play.state import LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Status
from game.protocol.races import Phase
from game.races import attendance, placing, stakes
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat, new_code, rounds_of, seats_in
from game.races.roster import Roster
from game.races.terms import MIN_RACERS, Terms
from game.sweeping import each_apart

MAX_OPEN_ROOMS, MAX_OPEN_ANYTIME = 5, 10
MOST_OPEN = {Race.Kind.HOSTED: MAX_OPEN_ROOMS, Race.Kind.ANYTIME: MAX_OPEN_ANYTIME}  # for each host
ROOM_LIFETIME = timedelta(minutes=30)  # without a visit from anyone seated in it
HOST_ABSENCE = timedelta(seconds=45)  # long enough to send the invitation from another app
QUICK_SEAT_LIFETIME = timedelta(seconds=15)
GATHERING = timedelta(seconds=6)  # for which a quick race waits for more, once it has two
ASKING = timedelta(seconds=15)  # the same, while one of them is playing solo and has yet to say yes
COUNTDOWN = timedelta(seconds=4)
LATEST_ARRIVAL = timedelta(seconds=30)  # after the start, at one's table, to be rated
NO_SHOW = timedelta(seconds=10)  # after the start, when nobody waits for whoever has not come
GRACE = timedelta(seconds=60)  # what the others have left once someone has won

# Each is sent with `race`, inside the transaction that starts its countdown or places its seats.
race_started, race_finished = Signal(), Signal()
# Sent with a finished `race`, inside the transaction that changes its places.
race_placed_again = Signal()


@transaction.atomic
def arrange(
    host: User | None,
    terms: Terms,
    deal: Deal | None = None,
    *,
    kind: Race.Kind = Race.Kind.HOSTED,
    rivals: Iterable[int] = (),
    after: Race | None = None,
    closes_at: datetime | None = None,
) -> Race:
    """A room with its host and their rivals seated, on a known `deal` or a fresh secret one.

    It is the round that comes `after` another, or else the first of a match. An any-time race is
    open for its days from now, unless told when it `closes_at`.
    """
    if deal and deal.secret:
        raise Refused(ErrorCode.FORBIDDEN, "that deal is still secret")
    whole_and_live = terms.goal == RUNS_TO_WIN and not terms.days
    if terms.rated and (deal or not whole_and_live):
        raise Refused(ErrorCode.FRIENDLY_ONLY, "a rated race is whole, live and on a secret seed")
    if terms.days and kind is Race.Kind.HOSTED:
        kind = Race.Kind.ANYTIME
    if host and not after:
        _require_room_for_another(host, kind)
    now = timezone.now()
    closes_at = closes_at or (now + timedelta(days=terms.days) if terms.days else None)
    number, rounds = after.round + 1 if after else 1, 1 if terms.days else terms.rounds
    race = Race(
        kind=kind,
        host=host,
        host_seen_at=None if terms.host_plays else now,
        deal=deal or dealing.picked_deal(terms.suits),
        ranked=deal is None and whole_and_live,
        rated=terms.rated,
        public=terms.public,
        allow_bots=terms.allow_bots or bool(host and host.is_bot),
        fair_undo=terms.fair_undo or terms.rated,
        hints=terms.hints and not terms.rated,
        capacity=terms.capacity,
        time_limit=terms.time_limit or terms.usual_time_limit,
        goal=terms.goal,
        days=terms.days,
        closes_at=closes_at,
        deadline=closes_at,
        series_id=after.match_pk if after else None,
        round=number,
        rounds=rounds,
        final=number == rounds,
    )
    _save_under_free_code(race)
    players = [host] if host and terms.host_plays else []
    others = [pk for pk in dict.fromkeys(rivals) if not (host and pk == host.pk)]
    known = User.objects.in_bulk(others)
    if players := players + [known[pk] for pk in others]:
        Seat.objects.bulk_create(Roster(race, also_waiting_in=after).seats_for(players))
    return race


def _require_room_for_another(host: User, kind: Race.Kind) -> None:
    if limit := MOST_OPEN.get(kind):
        lock_player(host)  # or requests sent together could all pass for the last
        if (
            Race.objects.filter(host=host, kind=kind, starts_at=None, ended_at=None).count()
            >= limit
        ):
            raise Refused(ErrorCode.TOO_MANY_ROOMS, f"a host has at most {limit} of these open")


def _save_under_free_code(race: Race) -> None:
    while True:
        race.code = new_code()
        try:
            with transaction.atomic():
                return race.save()
        except IntegrityError:
            if not Race.objects.filter(code=race.code).exists():
                raise


def gather(race: Race) -> None:
    """After someone came or went, or time passed: see to the seats, the host and the start."""
    now = timezone.now()
    if race.anytime:
        if _follow_runs(race):
            _close(race)
        return
    if race.quick:
        _free_deserted_seats(race)
        _seat_accounts_together(race)
    seats = [seat for seat in seats_in(race.pk) if seat.player_id]
    aside = race.host_id and race.host_seen_at
    awaited = seats or aside or (race.quick and race.absentees.exists())
    if not awaited or race.visited_at < now - ROOM_LIFETIME:
        race.ended_at = now
    elif race.quick:
        enough = len(seats) >= MIN_RACERS
        latest = now + (ASKING if any(seat.playing_solo for seat in seats) else GATHERING)
        race.gathers_until = min(race.gathers_until or latest, latest) if enough else None
        start_if_due(race)
    elif seats:
        _find_host(race, seats)


def _free_deserted_seats(race: Race) -> None:
    """An absentee is seated again on return, unasked, so whoever plays solo never becomes one."""
    now = timezone.now()
    unanswered = Q(playing_solo=True) if race.gathers_until and race.gathers_until <= now else Q()
    race.seats.filter(player__in=rated_games_under_way().values("player")).delete()
    deserted = race.seats.filter(Q(seen_at__lt=now - QUICK_SEAT_LIFETIME) | unanswered)
    if seats := list(deserted):
        race.absentees.add(*(s.player_id for s in seats if s.player_id and not s.playing_solo))
        deserted.delete()


def _seat_accounts_together(race: Race) -> None:
    """Guests who give way become absentees, whose page queues them again.

    One who plays solo has no such page. They go once they have said yes, or have not answered.
    """
    for seat in stakes.giving_way(race, stakes.seats_with_players(race.pk)):
        if seat.player and not seat.playing_solo:
            race.absentees.add(seat.player)
            seat.delete()


def _find_host(race: Race, seats: list[Seat]) -> None:
    """A host who keeps others waiting is replaced until they return, and keeps their seat."""
    seated = (seat.seen_at for seat in seats if seat.player_id == race.host_id)
    seen_at = next(seated, race.host_seen_at if race.host_id else None)
    if seen_at is None or seen_at < race.visited_at - HOST_ABSENCE:
        if seen_at and not race.away_host_id:
            race.away_host_id = race.host_id
        race.host_seen_at = None
        connected = attendance.count(race).seats
        race.host_id = max(seats, key=lambda seat: (seat.pk in connected, seat.seen_at)).player_id
        # Whoever has left keeps nobody waiting, and the sweep need not come back for them.
        race.visited_at = min(race.visited_at, max(seat.seen_at for seat in seats))


def start_if_due(race: Race, *, asked: bool = False) -> None:
    """The one way to a start. A quick race decides for itself, and any other is `asked`."""
    seats = stakes.seats_with_players(race.pk)
    gathered = race.gathers_until is not None and race.gathers_until <= timezone.now()
    if not (asked or (race.quick and (gathered or len(seats) >= race.capacity))):
        return
    if (obstacle := _obstacle(race, seats)) is None:
        _count_down(race, seats)
    elif asked:
        raise obstacle


def _obstacle(race: Race, seats: list[Seat]) -> Refused | None:
    if len(seats) < MIN_RACERS:
        return Refused(ErrorCode.TOO_FEW_RACERS, f"a race needs {MIN_RACERS} racers")
    if not race.rated:
        return None
    # Nobody's rating is put at stake without their say, or behind their back.
    rivals = [seat for seat in seats if seat.player_id != race.host_id]
    willing = all(not seat.playing_solo if race.quick else seat.ready for seat in rivals)
    if not willing or attendance.missing(race, rivals):
        return Refused(ErrorCode.NOT_READY, "a rated race starts once everyone is here and ready")
    advisory_locks.lock(advisory_locks.RATED_STARTS)  # or two races could take the same player
    if rated_games_under_way().filter(player__seats__race=race).exists():
        return Refused(ErrorCode.ALREADY_RACING, "a player is in one rated race at a time")
    return None


def rated_games_under_way() -> QuerySet[Game]:
    return Game.objects.filter(seat__race__rated=True, ended_at=None, deadline__gt=timezone.now())


def _count_down(race: Race, seats: list[Seat]) -> None:
    race.starts_at = timezone.now() + COUNTDOWN
    race.deadline = race.starts_at + race.time_limit
    race.gathers_until = None
    # Settled now, or a guest could sign in to keep a win and not to keep a loss.
    race.unrated_by = stakes.unrated_by(race, seats)
    _deal_in(race, [seat for seat in seats if seat.ghost_id is None], race.starts_at)
    race_started.send(sender=Race, race=race)


def start_run(race: Race, seat: Seat) -> None:
    """In an any-time race, each seat has its own start, which waits for its table."""
    _deal_in(race, [seat], timezone.now() + COUNTDOWN)
    _follow_runs(race)


def _deal_in(race: Race, racers: list[Seat], start: datetime) -> None:
    """Give each their game, which shows no card until its start."""
    games = Game.objects.bulk_create(
        Game(
            player_id=seat.player_id,
            deal_id=race.deal_id,
            mode=race.mode,
            ranked=race.ranked,
            assisted=not race.changes_ratings,
            fair_undo=race.fair_undo,
            hints=race.hints,
            goal=race.goal,
            started_at=start,
            deadline=start + race.time_limit,
        )
        for seat in racers
    )
    for seat, game in zip(racers, games, strict=True):
        seat.game, seat.awaited = game, True
    Seat.objects.bulk_update(racers, ["game", "awaited"])


def note_arrival(game: Game) -> None:
    """Call when a racer opens their table, before it is sent any card."""
    for seat in _awaited_seat(game.pk):
        rivals = Seat.objects.filter(race=seat.race_id, game__isnull=False).exclude(pk=seat.pk)
        if game.rules.staggered or not rivals.exists():
            _start_clock(seat, game)
        else:
            # A sleeping phone can pass for present. Its player is not rated, however they then do.
            late = not game.assisted and timezone.now() > game.started_at + LATEST_ARRIVAL
            Seat.objects.filter(pk=seat.pk, awaited=True).update(awaited=False, absent=late)


_NEVER_AT_TABLE = Q(awaited=True) & ~log.has_lines(game="game")


@prepared
def _awaited_seat(game_pk: int) -> QuerySet[Seat]:
    return Seat.objects.filter(_NEVER_AT_TABLE, game=game_pk, game__ended_at=None)


def _start_clock(seat: Seat, game: Game) -> None:
    """A clock that no other person shares starts now, if its table came after the countdown."""
    with changing(seat.race_id) as race:
        if not race.seats.filter(pk=seat.pk, awaited=True).update(awaited=False):
            return
        now = timezone.now()
        unseen = Game.objects.filter(pk=game.pk, ended_at=None, started_at__lt=now)
        if unseen.update(started_at=now, deadline=now + race.time_limit):
            announce(game_topic(game.pk))
            if race.anytime:
                _follow_runs(race)
            else:
                race.starts_at, race.deadline = now, now + race.time_limit


def append_last(race_pk: int, last: log.Appendage, state: LogState) -> bool:
    """As `ending.append_last`, with all that the end of one game means for its race."""
    with changing(race_pk) as race:
        others = [pk for pk in lock_unfinished_games(race_pk) if pk != last.game_pk]
        if not ending.append_last(last, state):
            return False
        if race.anytime:
            _follow_runs(race)
        elif not others or _only_no_shows_remain(race):
            _time_out(race, others)
        elif state.status is Status.WON and race.deadline:
            race.deadline = min(race.deadline, last.received_at + GRACE)
            Game.objects.filter(pk__in=others).update(deadline=race.deadline)
            for game_pk in others:
                announce(game_topic(game_pk))
    finish_if_overdue(race)
    return True


def _only_no_shows_remain(race: Race) -> bool:
    """Whether all who have yet to finish never came to their table, and are not in the room."""
    if race.starts_at is None or race.starts_at > timezone.now() - NO_SHOW:
        return False
    unfinished = race.seats.filter(game__isnull=False, game__ended_at=None)
    no_shows = set(unfinished.filter(_NEVER_AT_TABLE).values_list("pk", flat=True))
    if not no_shows or len(no_shows) < unfinished.count():
        return False
    return no_shows.isdisjoint(attendance.count(race).seats)


def finish_if_overdue(race: Race) -> bool:
    """Anything that reads a race may call this, and reads it again if the answer is true."""
    if not _is_overdue(race):
        return False
    with changing(race.pk) as locked:
        if not _is_overdue(locked):
            return True
        if not locked.anytime:
            _time_out(locked, lock_unfinished_games(race.pk))
            return True
        if _follow_runs(locked):
            _close(locked)
    return True


def _is_overdue(race: Race) -> bool:
    return race.ended_at is None and race.deadline is not None and race.deadline <= timezone.now()


def _time_out(race: Race, unfinished_games: Iterable[int]) -> None:
    for game_pk in unfinished_games:
        ending.end(game_pk, Game.Outcome.TIMED_OUT)
    _finish(race)


def _follow_runs(race: Race) -> bool:
    """End an any-time race's overdue runs, and set when to look again. True if it should close."""
    now, deadlines = timezone.now(), []
    for game_pk, deadline in _deadlines(lock_unfinished_games(race.pk)):
        if deadline and deadline > now:
            deadlines.append(deadline)
        else:
            ending.end(game_pk, Game.Outcome.TIMED_OUT)
    race.deadline = min(deadlines, default=race.closes_at or now)
    if not deadlines and race.seats.exclude(game=None, ghost=None).count() >= race.capacity:
        race.deadline = min(race.deadline, now)
    return race.deadline <= now


@prepared
def _deadlines(game_pks: Collection[int]) -> QuerySet[Game, tuple[int, datetime | None]]:
    return Game.objects.filter(pk__in=game_pks).values_list("pk", "deadline")


def _close(race: Race) -> None:
    """Finish an any-time race, once `_follow_runs` has said so."""
    race.starts_at, race.closes_at = race.created_at, race.deadline
    # A run that went on past the date ends the race later than that.
    last_end = race.seats.aggregate(last=Max("game__ended_at"))["last"]
    race.deadline = max(filter(None, (race.closes_at, last_end)))
    _finish(race)


def _finish(race: Race) -> None:
    now = timezone.now()
    race.ended_at = min(now, race.deadline or now)
    race.save(update_fields=["ended_at"])
    if race.changes_ratings:
        gone = race.seats.exclude(pk__in=attendance.count(race).seats)
        gone.filter(_NEVER_AT_TABLE).update(absent=True)
    race.seats.filter(awaited=True).update(awaited=False)
    placing.store_places(race)
    dealing.reveal(race.deal)
    race_finished.send(sender=Race, race=race)


def place_again(game: Game) -> None:
    """Call after voiding or restoring a game's result."""
    for race_pk in Seat.objects.filter(game=game).values_list("race_id", flat=True):
        with changing(race_pk) as race:
            if race.ended_at:
                placing.store_places(race)
                race_placed_again.send(sender=Race, race=race)
                _announce_to_later_rounds(race)


def _announce_to_later_rounds(race: Race) -> None:
    """Their pages show the match's table, which counts this round."""
    later = rounds_of(race.match_pk).filter(pk__gt=race.pk).order_by("pk")
    for round_pk in later.values_list("pk", flat=True):
        with changing(round_pk):
            pass


def sweep() -> None:
    """Move on the races that wait only for time. Any number of processes may do it at once."""
    now = timezone.now()
    lifetimes = (ROOM_LIFETIME, QUICK_SEAT_LIFETIME, HOST_ABSENCE, NO_SHOW)
    each_apart(_due(now, *(now - lifetime for lifetime in lifetimes)), _move_on)


@prepared
def _due(
    now: datetime, unvisited: datetime, unqueued: datetime, unhosted: datetime, begun: datetime
) -> QuerySet[Race]:
    deserted = Seat.objects.filter(
        Q(race__quick=True, seen_at__lt=unqueued)
        | Q(player=F("race__host"), seen_at__lt=unhosted)
        & Q(seen_at__lt=F("race__visited_at") - HOST_ABSENCE),
        race=OuterRef("pk"),
    )
    waiting = Q(gathers_until__lte=now) | Q(visited_at__lt=unvisited) | Q(quick=False, host=None)
    aside = Q(host_seen_at__lt=unhosted) & Q(host_seen_at__lt=F("visited_at") - HOST_ABSENCE)
    over = Seat.objects.filter(race=OuterRef("pk"), game__ended_at__isnull=False)
    awaiting = Seat.objects.filter(awaited=True).values("race")
    held_up = Race.objects.filter(Exists(over), pk__in=awaiting, starts_at__lte=begun)
    # Separate searches of the indexes, so that races with time to spare are not even read.
    unfinished = Race.objects.filter(ended_at=None)
    lobbies = unfinished.filter(waiting | aside | Exists(deserted), deadline=None)
    return lobbies.union(unfinished.filter(deadline__lte=now), held_up, all=True)


def _move_on(race: Race) -> None:
    if finish_if_overdue(race) or (race.starts_at and not _only_no_shows_remain(race)):
        return
    with changing(race.pk) as locked:
        if locked.phase is Phase.LOBBY:
            gather(locked)
        elif _only_no_shows_remain(locked):
            _time_out(locked, lock_unfinished_games(race.pk))
