"""Opening a room."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction

from game.accounts.models import User
from game.play import dealing
from game.play.models import Deal
from game.protocol.errors import ErrorCode, Refused
from game.races.codes import new_code
from game.races.models import Race

MIN_RACERS, MAX_RACERS = 2, 50
MAX_OPEN_ROOMS = 5
DEFAULT_TIME_LIMITS = {1: timedelta(minutes=10), 2: timedelta(minutes=15), 4: timedelta(minutes=20)}


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What the host chooses. A rated race has fair undo and no hints, whatever is asked."""

    suits: int
    time_limit: timedelta | None = None
    rated: bool = False
    public: bool = False
    fair_undo: bool = False
    hints: bool = True
    capacity: int = MAX_RACERS


@transaction.atomic
def open_race(host: User, terms: Terms, deal: Deal | None = None) -> Race:
    """A room with its host seated, on a known `deal` or a secret one. Raises `Refused`."""
    if Race.objects.filter(host=host, starts_at=None, ended_at=None).count() >= MAX_OPEN_ROOMS:
        raise Refused(ErrorCode.TOO_MANY_ROOMS, f"a host has at most {MAX_OPEN_ROOMS} open rooms")
    race = create_race(terms, host=host, deal=deal)
    race.seats.create(player=host)
    return race


def create_race(
    terms: Terms, *, host: User | None, deal: Deal | None = None, series: int | None = None
) -> Race:
    """An empty room. One without a host is a quick race."""
    if deal and deal.secret:
        raise Refused(ErrorCode.FORBIDDEN, "that deal is still secret")
    if deal and terms.rated:
        raise Refused(ErrorCode.FRIENDLY_ONLY, "a rated race is played on a secret seed")
    race = Race(
        host=host,
        deal=deal or dealing.picked_deal(terms.suits),
        ranked=deal is None,
        rated=terms.rated,
        public=terms.public,
        quick=host is None,
        fair_undo=terms.fair_undo or terms.rated,
        hints=terms.hints and not terms.rated,
        capacity=terms.capacity,
        time_limit=terms.time_limit or DEFAULT_TIME_LIMITS[terms.suits],
        series_id=series,
    )
    _save_under_free_code(race)
    return race


def _save_under_free_code(race: Race) -> None:
    while True:
        race.code = new_code()
        try:
            with transaction.atomic():
                return race.save()
        except IntegrityError:
            if not Race.objects.filter(code=race.code).exists():
                raise
