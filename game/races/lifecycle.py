"""The steps that every race goes through: it is arranged, dealt, played and placed.

Its format decides when each comes. A function that changes a `race` expects it from
`locking.changing`. Any may raise `Refused`.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.changes import announce, game_topic
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.play import dealing, ending, log
from game.play.models import Deal, Game
from game.play.state import LogEntry, LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Forfeit, Status
from game.races import placing
from game.races.formats.base import FORMATS, Format, Search
from game.races.locking import changing, lock_unfinished_games, touch
from game.races.models import Match, Race, Seat, new_code
from game.races.roster import Roster
from game.races.terms import Terms

ROOM_LIFETIME = timedelta(minutes=30)  # without a visit from anyone seated in it
HOST_ABSENCE = timedelta(seconds=45)  # long enough to send the invitation from another app
COUNTDOWN = timedelta(seconds=4)
# Seats whose racer has never opened their table.
NEVER_AT_TABLE = Q(awaited=True) & ~log.has_entries(game="game")

# Sent with `race`, of any format, inside the transaction that places its seats.
race_finished = Signal()


@transaction.atomic
def arrange(
    host: User | None,
    terms: Terms,
    deal: Deal | None = None,
    *,
    race_format: type[Format] | None = None,
    rivals: Iterable[int] = (),
    after: Race | None = None,
    closes_at: datetime | None = None,
) -> Race:
    """A room with its host and their rivals seated, on a known `deal` or a fresh secret one.

    A fresh deal is a winnable one if possible, unless `deal` is from `dealing.shuffled`.
    With `after`, it is that match's next round. If `after` was the last round, or is None, it
    starts a new match.
    """
    fresh = deal is None or deal.pk is None
    if deal and deal.secret and not fresh:
        raise Refused(ErrorCode.FORBIDDEN, "that deal is still secret")
    race = Race(
        **terms.columns(),
        format_name=race_format.name if race_format else terms.usual_format,
        host=host,
        host_seen_at=None if terms.host_plays else timezone.now(),
        closes_at=closes_at,
    )
    race.ranked = fresh and race.game_rules.tables is not None
    if race.rated and not race.ranked:
        raise Refused(ErrorCode.FRIENDLY_ONLY, "a rated race is whole, live and on a secret seed")
    continued = after if after and not after.final else None
    if continued:
        race.match, race.round = continued.match, continued.round + 1
    else:
        _require_host_under_limit(race)
        previous = after.match if after else None
        race.match = Match(rounds=terms.last_round, last_round=terms.last_round, previous=previous)
    race.allow_bots |= bool(host and host.is_bot)
    if deal and fresh:
        deal.save()
    race.deal = deal or dealing.picked_deal(terms.suits)
    race.format.open(race)
    _save_under_free_code(race)
    players = [host] if host and terms.host_plays else []
    others = [pk for pk in dict.fromkeys(rivals) if not (host and pk == host.pk)]
    known = User.objects.in_bulk(others)
    if players := players + [known[pk] for pk in others]:
        for seat in Roster(race, also_waiting_in=continued).seats_for(players):
            seat.save()
    return race


def _require_host_under_limit(race: Race) -> None:
    if race.host and (limit := race.format.most_open):
        lock_player(race.host)  # or requests sent together could all take the last room
        if sum(lobby.format.most_open == limit for lobby in _lobbies_of(race.host.pk)) >= limit:
            raise Refused(ErrorCode.TOO_MANY_ROOMS, f"a host has at most {limit} of these open")


@prepared
def _lobbies_of(host: int) -> QuerySet[Race]:
    return Race.objects.filter(host=host, starts_at=None, ended_at=None)


def _save_under_free_code(race: Race) -> None:
    match = race.match
    while True:
        race.code = new_code()
        try:
            with transaction.atomic():
                if race.round == 1:
                    match.pk, match.code = None, race.code
                    match.save()
                    race.match = match
                return race.save()
        except IntegrityError:
            if not Race.objects.filter(code=race.code).exists():
                raise


def after_countdown() -> datetime:
    return timezone.now() + COUNTDOWN


def deal_in(race: Race, racers: list[Seat], start: datetime) -> None:
    """Give each racer their game, which shows no card until its start."""
    for seat in racers:
        seat.awaited = True
        seat.game = Game.objects.create(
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
        seat.save(update_fields=["game", "awaited"])


def note_arrival(game: Game) -> None:
    """Call when a racer opens their table, before it is sent any card."""
    for seat in _awaited_seat(game.pk):
        seat.race.format.table_opened(seat, game)


@prepared
def _awaited_seat(game_pk: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(NEVER_AT_TABLE, game=game_pk, game__ended_at=None)
    return seats.select_related("race")


def start_clock_now(race: Race, seat: Seat) -> datetime | None:
    """If the table opened after the countdown, restart the racer's clock. Returns its start."""
    if not race.seats.filter(pk=seat.pk, awaited=True).update(awaited=False):
        return None
    now = timezone.now()
    unseen = Game.objects.filter(pk=seat.game_id or 0, ended_at=None, started_at__lt=now)
    if not (seat.game_id and unseen.update(started_at=now, deadline=now + race.time_limit)):
        return None
    announce(game_topic(seat.game_id))
    return now


def append_last(race_pk: int, last: log.NewEntry, state: LogState) -> bool:
    """As `ending.append_last`, with all that the end of one game means for its race."""
    with changing(race_pk) as race:
        others = [pk for pk in lock_unfinished_games(race_pk) if pk != last.game_pk]
        if not ending.append_last(last, state):
            return False
        won_at = last.received_at if state.status is Status.WON else None
        race.format.game_ended(race, others, won_at)
    finish_if_overdue(race)  # in case the format has brought the deadline forward to now
    return True


def forfeit(race_pk: int, player_pk: int) -> None:
    """Forfeit for a racer who is still playing. It goes in their log, from which places come."""
    with transaction.atomic():
        with changing(race_pk):  # the locks last as long as the transaction
            lock_unfinished_games(race_pk)
        for game in log.games().filter(seat__race=race_pk, player=player_pk, ended_at=None):
            now = max(timezone.now(), game.started_at)
            entry = LogEntry("withdrawn", Forfeit(), game.ms_since_start(now))
            state = log.state_of(game).after(entry)
            append_last(race_pk, log.NewEntry(game.pk, state.seq, entry, now), state)


def finish_if_overdue(race: Race) -> bool:
    """Anything that reads a race may call this, and reads it again if the answer is true."""
    if not race.is_overdue:
        return False
    _move_on(race)
    return True


def finish(race: Race) -> None:
    """Place the seats and reveal the deal, once every game has ended."""
    now = timezone.now()
    race.ended_at = min(now, race.deadline or now)
    race.save(update_fields=["ended_at"])
    placing.store_places(race)
    dealing.reveal(race.deal)
    race_finished.send(sender=Race, race=race)
    race.format.seats_placed(race)


def place_again(game: Game) -> None:
    """Call after voiding or restoring a game's result."""
    for race_pk in Seat.objects.filter(game=game).values_list("race_id", flat=True):
        with changing(race_pk) as race:
            if race.ended_at:
                placing.store_places(race)
                race.format.seats_placed(race)
                # Later rounds show the match's table, which counts this one.
                touch(Race.objects.filter(match=race.match_id, pk__gt=race.pk))


def sweep() -> None:
    """Move on the races that wait only for time. Any number of processes may do it at once."""
    now = timezone.now()
    due = _due(now, *(now - search.delay for search in _searches()))
    try_each(dict.fromkeys(due), _move_on)


def _searches() -> Collection[Search]:
    return dict.fromkeys(search for one in FORMATS.values() for search in one.searches)


@prepared
def _due(now: datetime, *moments: datetime) -> QuerySet[Race]:
    """Each part of the union has its own index, so races with time to spare are not even read."""
    found = (search.races(moment) for search, moment in zip(_searches(), moments, strict=True))
    return Race.objects.filter(ended_at=None, deadline__lte=now).union(*found, all=True)


def _move_on(race: Race) -> None:
    if not race.format.is_due(race):
        return
    with changing(race.pk) as locked:
        if locked.ended_at is None:
            locked.format.move_on(locked)
