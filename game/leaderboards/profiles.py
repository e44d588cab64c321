"""What a player's profile says of them: totals, bests, ratings and past games."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from game.accounts.models import User
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.internals.prepared import prepared
from game.leaderboards.derive import ratings
from game.leaderboards.derive.facts import SETTLED
from game.leaderboards.models import Standing, Tally
from game.leaderboards.tables import WIN_METRICS, Metric, Period, ranked_table, utc_today
from game.percentages import whole_percent
from game.play import modes
from game.play.models import Game
from game.races.models import WINNING, Seat

CHARTED_RACES = 100
HISTORY_PAGE_SIZE = 20


class Rating(NamedTuple):
    value: int
    provisional: bool
    races: int
    history: list[tuple[int, int]]  # when, and the rating then, from before the first race shown


@dataclass(frozen=True)
class Record:
    """A player's games with one number of suits."""

    suits: int
    played: int
    won: int  # by clearing the table
    races: int
    races_won: int  # by coming first, whether or not the table was cleared
    bests: dict[str, Game]  # by metric
    streak: int
    best_streak: int
    rating: Rating | None = None

    @property
    def win_percent(self) -> int | None:
        return whole_percent(self.won, self.played) if self.played else None


@dataclass(frozen=True)
class Profile:
    records: list[Record]
    daily_streak: int
    best_daily_streak: int


class History(NamedTuple):
    games: list[Game]
    more: bool


@prepared
def _tallies(player: int) -> QuerySet[Tally]:
    return Tally.objects.filter(player=player)


def tally_of(player: User | None) -> Tally:
    return next(iter(_tallies(player.pk) if player else ()), None) or Tally()


def profile_of(player: User) -> Profile:
    """Its records are of ranked games."""
    today, tally = utc_today(), tally_of(player)
    keys = {
        ranked_table(suits, metric, Period.ALL, False, today).among(bots=player.is_bot).key: (
            suits,
            metric,
        )
        for suits in SUIT_COUNTS
        for metric in (*WIN_METRICS, Metric.STREAK)
    }
    rows = Standing.objects.filter(player=player, table__in=keys).select_related("game__result")
    held = {keys[row.table]: row for row in rows}

    raced = races_in(player.seats.filter(race__ranked=True, game__result__held=False))
    paused = _fastest_with_a_pause(player)

    def record(suits: SuitCount) -> Record:
        streak = held.get((suits, Metric.STREAK))
        bests: dict[str, Game] = {
            by: held[suits, by].game for by in WIN_METRICS if (suits, by) in held
        }
        if fastest := [game for game in (bests.get(Metric.TIME), paused.get(suits)) if game]:
            bests[Metric.TIME] = min(fastest, key=lambda game: game.result.time_ms)
        races, races_won = raced.get(suits, (0, 0))
        return Record(
            suits=suits,
            played=tally.played.get(str(suits), 0),
            won=tally.won.get(str(suits), 0),
            races=races,
            races_won=races_won,
            bests=bests,
            streak=streak.run if streak else 0,
            best_streak=-streak.value if streak else 0,
            rating=_rating(player, suits),
        )

    records = [record(suits) for suits in SUIT_COUNTS]
    return Profile(records, tally.streak_on(today), tally.best_daily_streak)


def races_in(seats: QuerySet[Seat]) -> dict[int, tuple[int, int]]:
    """By number of suits, how many have ended, and how many of those were won."""
    placed = seats.filter(place__isnull=False).order_by().values_list("race__deal__suits")
    counts = placed.annotate(Count("pk"), first=Count("pk", filter=WINNING))
    return {suits: (races, won) for suits, races, won in counts}


def history_of(player: User, before: str | None = None, *among: Q) -> History:
    """Finished games, latest first, from after the game named. Raises `Game.DoesNotExist`."""
    games = Game.objects.filter(SETTLED, player=player)
    if before is not None:
        if not before.isascii() or not before.isalnum():
            raise Game.DoesNotExist
        started_at, pk = games.values_list("started_at", "pk").get(public_id=before)
        games = games.filter(started_at__lte=started_at).exclude(started_at=started_at, pk__gte=pk)
    games = games.filter(Q(result__moves__gt=0) | Q(mode__in=modes.where(in_race=True)), *among)
    games = games.select_related("deal", "result", "seat__race", "seat__rating_change")
    # A club's deal can be opened only by its members.
    member = Seat.objects.filter(game=OuterRef("pk"), race__club_deal__club__members__player=player)
    games = games.annotate(in_own_club=Exists(member))
    found: list[Game] = list(
        games.defer("deal__solution").order_by("-started_at", "-pk")[: HISTORY_PAGE_SIZE + 1]
    )
    return History(found[:HISTORY_PAGE_SIZE], len(found) > HISTORY_PAGE_SIZE)


def _fastest_with_a_pause(player: User) -> dict[int, Game]:
    """By number of suits. These are on no table of times, but they are the player's own bests."""
    wins = player.games.filter(
        result__paused=True, result__won=True, result__ranked=True, result__voided=False
    ).exclude(result__held=True)
    fastest = dict(wins.order_by("-result__time_ms", "-pk").values_list("deal__suits", "pk"))
    games = Game.objects.select_related("result").in_bulk(fastest.values())
    return {suits: games[pk] for suits, pk in fastest.items()}


def _rating(player: User, suits: int) -> Rating | None:
    changes = ratings.changes().filter(racer=player.pk, suits=suits).order_by("-ended", "-race")
    columns = ("ended", "mu_before", "mu", "races", "established")
    latest = list(changes.values_list(*columns)[:CHARTED_RACES])
    if not latest:
        return None
    (_, _, mu, races, established), (first_ended, first_mu, *_) = latest[0], latest[-1]
    history = [(first_ended, round(first_mu))]
    history += [(ended, round(after)) for ended, _, after, *_ in reversed(latest)]
    return Rating(round(mu), not established, races, history)
