"""Rating races, always in the order in which they ended."""

from collections.abc import Collection, Iterable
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


def latest(racers: Collection[int]) -> QuerySet[RatingChange]:
    """Each racer's last change in each number of suits, which holds their rating."""
    histories = RatingChange.objects.filter(racer__in=racers).values("racer", "suits")
    return RatingChange.objects.filter(pk__in=histories.annotate(last=Max("pk")).values("last"))


def rate_races(races: Collection[int]) -> set[int]:
    """Rate these races, and again any that ended after them. Returns the racers concerned."""
    ended: dict[int, dict[int, int]] = {}
    finished = Race.objects.filter(pk__in=races, rated=True)
    for pk, suits, ended_at in finished.values_list("pk", "deal__suits", "ended_at"):
        if ended_at:
            ended.setdefault(suits, {})[pk] = instant(ended_at)
    return {racer for suits, times in ended.items() for racer in _rate_onwards(suits, times)}


def rate_all(suits: int) -> None:
    RatingChange.objects.filter(suits=suits).delete()
    seats = Seat.objects.filter(race__rated=True, race__deal__suits=suits)
    _rate(suits, _finishes(seats), {})


def _rate_onwards(suits: int, ended: dict[int, int]) -> set[int]:
    later = RatingChange.objects.filter(suits=suits, ended__gte=min(ended.values()))
    undone = list(later.values_list("race_id", "racer"))
    later.delete()
    races = bulk.batches([*ended, *(race for race, _ in undone)])
    finishes = [one for batch in races for one in _finishes(Seat.objects.filter(race__in=batch))]
    racers = {finish.racer for finish in finishes}
    known = {
        change.racer: (Skill(change.mu, change.sigma), change.races)
        for batch in bulk.batches(racers)
        for change in latest(batch)
        if change.suits == suits
    }
    _rate(suits, finishes, known)
    return racers | {racer for _, racer in undone}


def _finishes(seats: QuerySet[Seat]) -> list[_Finish]:
    rows = (
        seats.filter(game__result__voided=False)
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
