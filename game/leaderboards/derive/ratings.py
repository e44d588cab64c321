"""Rating races, always in the order in which they ended."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from game.batches import batches
from game.leaderboards.derive import bulk
from game.leaderboards.derive.basis import NO_BASIS, Basis, after_race
from game.leaderboards.derive.rating_formula import Racer, Skill, rate
from game.leaderboards.models import KeptRating, RatingChange
from game.leaderboards.tables import utc_day
from game.play.models import Game
from game.play.presenting import instant
from game.races.models import Race, Seat

# How many races are rated in one transaction. On SQLite, every move waits while it lasts.
STRETCH = 50
MIN_MOVES = 10  # a racer with fewer gains nothing, and nobody gains from them
_Moment = tuple[int, int]  # when a race ended, and its key
_COLUMNS = (
    *("seat_id", "race_id", "game_id", "racer", "suits", "ended"),
    *("mu_before", "mu", "sigma", "races", "basis"),
)


class _Finish(NamedTuple):
    ended: int
    race: int
    seat: int
    game: int
    racer: int
    place: int
    forfeited: bool
    moves: int
    old_rules: bool

    @property
    def played(self) -> bool:
        return self.old_rules or self.moves >= MIN_MOVES


class _Rating(NamedTuple):
    skill: Skill = Skill()
    races: int = 0
    basis: Basis | None = NO_BASIS


class Progress(NamedTuple):
    racers: set[int]  # whose ratings may have changed
    onward: list[int]  # the races from which the next stretch must continue


def changes() -> QuerySet[Any]:
    """Every `RatingChange`, with `established`: false if the rating is provisional after it."""
    kept = KeptRating.objects.filter(racer=OuterRef("racer"), suits=OuterRef("suits"))
    return RatingChange.objects.annotate(established=Q(basis__isnull=True) | Q(Exists(kept)))


def latest(racers: Collection[int], among: Q | None = None) -> list[Any]:
    """Each racer's last change in each number of suits, which holds their rating."""
    theirs = Q(racer__in=racers) & (among or Q())
    histories = RatingChange.objects.filter(theirs)
    moments = histories.values("racer", "suits").annotate(last=Max("ended")).values("last")
    last = changes().filter(theirs, ended__in=moments).order_by("ended", "race")
    return list({(change.racer, change.suits): change for change in last}.values())


def rate_races(races: Collection[int]) -> Progress:
    """Rate these races, then rate again those that ended later, up to `STRETCH` in all."""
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
    """The rated races that have ended, in order, for each number of suits."""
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
        change.racer: _Rating(Skill(change.mu, change.sigma), change.races, change.basis)
        for batch in batches(sorted(racers))
        for change in latest(batch, _before(stretch[0]) & Q(suits=suits))
    }
    kept = KeptRating.objects.filter(suits=suits, racer__in=racers).values_list("racer", flat=True)
    _rate(suits, finishes, defaultdict(_Rating, known), set(kept))
    return racers | undone


def _before(moment: _Moment) -> Q:
    ended, race = moment
    return Q(ended__lt=ended) | Q(ended=ended, race__lt=race)


def _finishes(seats: QuerySet[Seat]) -> list[_Finish]:
    rows = (
        seats.filter(race__unrated_by="", absent=False)
        .filter(game__result__voided=False, game__result__held=False)
        .filter(Q(rated_as=None) | Q(rated_as__racer__isnull=False))
        .annotate(racer=Coalesce("player_id", "rated_as__racer", output_field=BigIntegerField()))
        .values_list(
            *("race__ended_at", "race_id", "pk", "game_id", "racer", "place"),
            *("game__outcome", "game__result__moves", "race__old_rating_rules"),
        )
    )
    left = Game.Outcome.FORFEITED
    return [
        _Finish(instant(ended_at), race, seat, game, racer, place, outcome == left, moves, old)
        for ended_at, race, seat, game, racer, place, outcome, moves, old in rows
        if racer and ended_at and place
    ]


def _rate(
    suits: int, finishes: Iterable[_Finish], known: dict[int, _Rating], kept: Collection[int]
) -> None:
    """`known` holds each racer's rating, and is brought up to date."""
    rows = []
    for _, group in groupby(sorted(finishes), key=lambda finish: finish.race):
        for one, after in _outcome({finish: known[finish.racer] for finish in group}):
            basis = None if one.racer in kept and not one.old_rules else after.basis
            whose = (one.seat, one.race, one.game, one.racer, suits, one.ended)
            figures = (known[one.racer].skill.mu, *after.skill, after.races)
            rows.append((*whose, *figures, basis and json.dumps(basis)))
            known[one.racer] = after._replace(basis=basis)
    bulk.insert(RatingChange, _COLUMNS, rows)


def _outcome(field: dict[_Finish, _Rating]) -> Iterator[tuple[_Finish, _Rating]]:
    """The new rating of each racer whom the race changes.

    Those who played are rated among themselves, as if nobody else had come. Anyone else can only
    lose, by their place in the whole field, and the race does nothing to establish their rating.
    """
    players = {one: rating for one, rating in field.items() if one.played}
    contest = _skills_after(players)
    for one, skill in contest.items():
        _, races, basis = field[one]
        rivals = (other.racer for other in contest if other != one)
        basis = basis and after_race(basis, utc_day(one.ended), rivals, old_rules=one.old_rules)
        yield one, _Rating(skill, races + 1, basis)
    others = [one for one in field if one not in contest and (one.forfeited or not one.played)]
    overall = _skills_after(field) if others else {}
    for one in others:
        before, races, basis = field[one]
        if one in overall and (one.forfeited or round(overall[one].mu) < round(before.mu)):
            yield one, _Rating(before._replace(mu=overall[one].mu), races + 1, basis)


def _skills_after(field: dict[_Finish, _Rating]) -> dict[_Finish, Skill]:
    """Empty if there is nobody to race against."""
    if len(field) < 2:
        return {}
    racers = [Racer(one.forfeited, one.place, rating.skill) for one, rating in field.items()]
    return dict(zip(field, rate(racers), strict=True))
