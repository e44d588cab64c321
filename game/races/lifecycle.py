"""A race's life, from top to bottom: it is arranged, gathers, starts, is played and is placed.

What players ask for along the way is in `lobby`. A function that takes a `race` expects it from
`locking.changing`, unless it says otherwise. Any may raise `Refused`.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.changes import announce, game_topic
from game.engine.cards import RUNS_TO_WIN
from game.play import dealing, ending, log
from game.play.models import Deal, Game
from game.play.state import LogState
from game.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Status
from game.protocol.races import Phase
from game.races import attendance, placing
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat, new_code, seats_in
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
        roster = Roster(race, also_waiting_in=after)
        Seat.objects.bulk_create([roster.seat_for(player) for player in players])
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
        _follow_runs(race)
        return
    if race.quick:
        _free_deserted_seats(race)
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
    deserted = race.seats.filter(Q(seen_at__lt=now - QUICK_SEAT_LIFETIME) | unanswered)
    if seats := list(deserted):
        race.absentees.add(*(s.player_id for s in seats if s.player_id and not s.playing_solo))
        deserted.delete()


def _find_host(race: Race, seats: list[Seat]) -> None:
    """A host who keeps others waiting is replaced, and keeps their seat."""
    seated = (seat.seen_at for seat in seats if seat.player_id == race.host_id)
    seen_at = next(seated, race.host_seen_at if race.host_id else None)
    if seen_at is None or seen_at < race.visited_at - HOST_ABSENCE:
        race.host_seen_at = None
        connected = attendance.count(race).seats
        race.host_id = max(seats, key=lambda seat: (seat.pk in connected, seat.seen_at)).player_id
        # Whoever has left keeps nobody waiting, and the sweep need not come back for them.
        race.visited_at = min(race.visited_at, max(seat.seen_at for seat in seats))


def start_if_due(race: Race, *, asked: bool = False) -> None:
    """The one way to a start. A quick race decides for itself, and any other is `asked`."""
    seats = seats_in(race.pk)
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
    return None


def _count_down(race: Race, seats: list[Seat]) -> None:
    race.starts_at = timezone.now() + COUNTDOWN
    race.deadline = race.starts_at + race.time_limit
    race.gathers_until = None
    _deal_in(race, [seat for seat in seats if seat.ghost_id is None], race.starts_at)
    race_started.send(sender=Race, race=race)


def start_run(race: Race, seat: Seat) -> None:
    """In an any-time race, each seat has its own start."""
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
            assisted=not race.rated,
            fair_undo=race.fair_undo,
            hints=race.hints,
            goal=race.goal,
            started_at=start,
            deadline=start + race.time_limit,
        )
        for seat in racers
    )
    for seat, game in zip(racers, games, strict=True):
        seat.game = game
    Seat.objects.bulk_update(racers, ["game"])


def note_arrival(game: Game) -> None:
    """A sleeping phone can pass for present. Its player is not rated, however they then do."""
    if not game.assisted and timezone.now() > game.started_at + LATEST_ARRIVAL:
        Seat.objects.filter(_NEVER_AT_TABLE, game=game, place=None).update(absent=True)


_NEVER_AT_TABLE = Q(race__rated=True, game__seen_after__lte=timedelta(), game__entries=None)


def append_last(race_pk: int, last: log.Appendage, state: LogState) -> bool:
    """As `ending.append_last`, with all that the end of one game means for its race."""
    with changing(race_pk) as race:
        others = [pk for pk in lock_unfinished_games(race_pk) if pk != last.game_pk]
        if not ending.append_last(last, state):
            return False
        if race.anytime:
            _follow_runs(race)
        elif not others:
            _finish(race)
        elif state.status is Status.WON and race.deadline:
            race.deadline = min(race.deadline, last.received_at + GRACE)
            Game.objects.filter(pk__in=others).update(deadline=race.deadline)
            for game_pk in others:
                announce(game_topic(game_pk))
        return True


def finish_if_overdue(race: Race) -> bool:
    """Anything that reads a race may call this, and reads it again if the answer is true."""
    if not _is_overdue(race):
        return False
    with changing(race.pk) as locked:
        if _is_overdue(locked) and locked.anytime:
            _follow_runs(locked)
        elif _is_overdue(locked):
            for game_pk in lock_unfinished_games(race.pk):
                ending.end(game_pk, Game.Outcome.TIMED_OUT)
            _finish(locked)
    return True


def _is_overdue(race: Race) -> bool:
    return race.ended_at is None and race.deadline is not None and race.deadline <= timezone.now()


def _follow_runs(race: Race) -> None:
    """End an any-time race's overdue runs. Then set when to look again, or close it."""
    now, deadlines = timezone.now(), []
    for game in Game.objects.filter(pk__in=lock_unfinished_games(race.pk)).only("deadline"):
        if game.deadline and game.deadline > now:
            deadlines.append(game.deadline)
        else:
            ending.end(game.pk, Game.Outcome.TIMED_OUT)
    race.deadline = min(deadlines, default=race.closes_at or now)
    everyone_ran = sum(seat.started for seat in seats_in(race.pk)) >= race.capacity
    if not deadlines and (everyone_ran or race.deadline <= now):
        race.starts_at = race.created_at
        race.closes_at = min(race.deadline, now)
        # A run that went on past the date ends the race later than that.
        last_end = race.seats.aggregate(last=Max("game__ended_at"))["last"]
        race.deadline = max(race.closes_at, last_end or race.closes_at)
        _finish(race)


def _finish(race: Race) -> None:
    now = timezone.now()
    race.ended_at = min(now, race.deadline or now)
    race.save(update_fields=["ended_at"])
    if race.rated:
        gone = race.seats.exclude(pk__in=attendance.count(race).seats)
        gone.filter(_NEVER_AT_TABLE).update(absent=True)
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


def sweep() -> None:
    """Move on the races that wait only for time. Any number of processes may do it at once."""
    now = timezone.now()
    lifetimes = (ROOM_LIFETIME, QUICK_SEAT_LIFETIME, HOST_ABSENCE)
    each_apart(_due(now, *(now - lifetime for lifetime in lifetimes)), _move_on)


@prepared
def _due(
    now: datetime, unvisited: datetime, unqueued: datetime, unhosted: datetime
) -> QuerySet[Race]:
    deserted = Seat.objects.filter(
        Q(race__quick=True, seen_at__lt=unqueued)
        | Q(player=F("race__host"), seen_at__lt=unhosted)
        & Q(seen_at__lt=F("race__visited_at") - HOST_ABSENCE),
        race=OuterRef("pk"),
    )
    waiting = Q(gathers_until__lte=now) | Q(visited_at__lt=unvisited) | Q(quick=False, host=None)
    aside = Q(host_seen_at__lt=unhosted) & Q(host_seen_at__lt=F("visited_at") - HOST_ABSENCE)
    # Two searches of the index, so that races with time to spare are not even read.
    unfinished = Race.objects.filter(ended_at=None)
    lobbies = unfinished.filter(waiting | aside | Exists(deserted), deadline=None)
    return lobbies.union(unfinished.filter(deadline__lte=now), all=True)


def _move_on(race: Race) -> None:
    if not finish_if_overdue(race):
        with changing(race.pk) as locked:
            if locked.phase is Phase.LOBBY:
                gather(locked)
