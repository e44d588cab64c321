"""Rating races, always in the order in which they ended."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import BigIntegerField, Max, Q, QuerySet
from django.db.models.functions import Coalesce

from game.leaderboards.derive import bulk
from game.leaderboards.derive.skill import Racer, Skill, rate
from game.leaderboards.models import RatingChange
from game.play.models import Game
from game.play.presenting import instant
from game.races.models import Race, Seat

# The races rated in one transaction, for which SQLite holds back every move.
STRETCH = 50
_Moment = tuple[int, int]  # when a race ended, and its key
_COLUMNS = (
    *("seat_id", "race_id", "game_id", "racer", "suits", "ended"),
    *("mu_before", "mu", "sigma", "races"),
)


class _Finish(NamedTuple):
    ended: int
    race: int
    seat: int
    game: int
    racer: int
    place: int
    forfeited: bool


class Progress(NamedTuple):
    racers: set[int]  # whose ratings may have changed
    onward: list[int]  # the races at which to go on


def latest(racers: Collection[int], among: Q | None = None) -> list[RatingChange]:
    """Each racer's last change in each number of suits, which holds their rating."""
    histories = RatingChange.objects.filter(among or Q(), racer__in=racers)
    moments = histories.values("racer", "suits").annotate(last=Max("ended")).values("last")
    changes = histories.filter(ended__in=moments).order_by("ended", "race")
    return list({(change.racer, change.suits): change for change in changes}.values())


def rate_races(races: Collection[int]) -> Progress:
    """Rate these races, and again those that ended after them, as far as one stretch goes."""
    progress = Progress(set(), [])
    for suits, asked in rated_races(Race.objects.filter(pk__in=races)).items():
        later = RatingChange.objects.filter(~_before(asked[0]), suits=suits, ended__gte=asked[0][0])
        following = later.order_by("ended", "race").values_list("ended", "race").distinct()
        due = sorted({*asked, *following[: STRETCH + 1]})
        progress.racers.update(rate_stretch(suits, due[:STRETCH]))
        left = due[STRETCH:]
        progress.onward.extend(
            {race for _, race in left[:1] + [one for one in left if one in asked]}
        )
    return progress


def rated_races(races: QuerySet[Race]) -> dict[int, list[_Moment]]:
    """Those that are rated and have ended, in order, for each number of suits."""
    found = defaultdict(list)
    for pk, suits, ended_at in races.filter(rated=True).values_list(
        "pk", "deal__suits", "ended_at"
    ):
        if ended_at:
            found[suits].append((instant(ended_at), pk))
    return {suits: sorted(moments) for suits, moments in found.items()}


def rate_stretch(suits: int, stretch: Sequence[_Moment]) -> set[int]:
    """Rate consecutive races, from the ratings that stood before them. Returns their racers."""
    seats = Seat.objects.filter(race__in=[race for _, race in stretch])
    outdated = RatingChange.objects.filter(seat__in=seats)
    undone = set(outdated.values_list("racer", flat=True))
    outdated.delete()
    finishes = _finishes(seats)
    racers = {finish.racer for finish in finishes}
    known = {
        change.racer: (Skill(change.mu, change.sigma), change.races)
        for batch in bulk.batches(racers)
        for change in latest(batch, _before(stretch[0]) & Q(suits=suits))
    }
    _rate(suits, finishes, known)
    return racers | undone


def _before(moment: _Moment) -> Q:
    ended, race = moment
    return Q(ended__lt=ended) | Q(ended=ended, race__lt=race)


def _finishes(seats: QuerySet[Seat]) -> list[_Finish]:
    rows = (
        seats.filter(game__result__voided=False, game__result__held=False, absent=False)
        .filter(Q(rated_as=None) | Q(rated_as__racer__isnull=False))
        .annotate(racer=Coalesce("player_id", "rated_as__racer", output_field=BigIntegerField()))
        .values_list(
            "race__ended_at", "race_id", "pk", "game_id", "racer", "place", "game__outcome"
        )
    )
    return [
        _Finish(
            instant(ended_at), race, seat, game, racer, place, outcome == Game.Outcome.FORFEITED
        )
        for ended_at, race, seat, game, racer, place, outcome in rows
        if racer and ended_at and place
    ]


def _rate(suits: int, finishes: Iterable[_Finish], known: dict[int, tuple[Skill, int]]) -> None:
    """`known` holds each racer's skill and number of races, and is brought up to date."""
    rows = []
    for _, group in groupby(sorted(finishes), key=lambda finish: finish.race):
        field = [(finish, *known.get(finish.racer, (Skill(), 0))) for finish in group]
        if len(field) < 2:
            continue
        skills = rate([Racer(one.forfeited, one.place, skill) for one, skill, _ in field])
        for (one, before, races), after in zip(field, skills, strict=True):
            known[one.racer] = after, races + 1
            whose = (one.seat, one.race, one.game, one.racer, suits, one.ended)
            rows.append((*whose, before.mu, after.mu, after.sigma, races + 1))
    bulk.insert(RatingChange, _COLUMNS, rows)
