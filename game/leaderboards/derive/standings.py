"""Writing standings and tallies, for a few new games or for a player's whole history."""

from collections.abc import Collection, Iterable
from datetime import date

from game.accounts.models import User
from game.leaderboards.derive import bulk, race_counts, ratings
from game.leaderboards.derive.facts import facts_of
from game.leaderboards.derive.rating_formula import rating_value
from game.leaderboards.derive.scorecard import Best, Scorecard, keys_touched
from game.leaderboards.models import Standing, Tally
from game.leaderboards.tables import Games, Metric, Period, ranked_table, utc_day
from game.play.models import Game

_Row = tuple[int, str, Best]  # with its player and table
_COLUMNS = ("player_id", "table", "listed", "value", "reached", "game_id", "run", "expires")


def add_games(games: Collection[int], today: date) -> set[int]:
    """Add new results. Returns the players whose games came out of order, to `recount`."""
    facts = facts_of(Game.objects.filter(pk__in=games))
    if not facts:
        return set()
    players = {fact.player for fact in facts}
    tallies = Tally.objects.in_bulk(players)
    cards = {pk: Scorecard(tallies.get(pk) or Tally(player_id=pk), today) for pk in players}
    keys = {key for fact in facts for key in keys_touched(fact, today)}
    stored = {}
    for row in Standing.objects.filter(player__in=players, table__in=keys):
        best = Best(row.value, row.reached, row.game_id, row.run, row.expires)
        cards[row.player_id].bests[row.table] = best
        stored[row.player_id, row.table, best] = row.pk

    out_of_order = {fact.player for fact in facts if not cards[fact.player].comes_next(fact)}
    for fact in facts:
        if fact.player not in out_of_order:
            cards[fact.player].add(fact)

    rows = set(_rows(cards.values()))
    Standing.objects.filter(pk__in=[pk for row, pk in stored.items() if row not in rows]).delete()
    _insert(players, rows - stored.keys())
    Tally.objects.filter(player__in=players).delete()
    Tally.objects.bulk_create(card.tally for card in cards.values())
    return out_of_order


def recount(players: Collection[int], today: date) -> None:
    """Work out these players' rows again from all their games. A deleted player gets none."""
    cards: dict[int, Scorecard] = {}
    for fact in facts_of(Game.objects.filter(player__in=players)):
        if fact.player not in cards:
            cards[fact.player] = Scorecard(Tally(player_id=fact.player), today)
        cards[fact.player].add(fact)
    for player, races in race_counts.ranked_races(cards).items():
        cards[player].tally.races = races
    Standing.objects.filter(player__in=players).delete()
    _insert(players, [*_rows(cards.values()), *_rating_rows(players, today)])
    Tally.objects.filter(player__in=players).delete()
    Tally.objects.bulk_create(card.tally for card in cards.values())


def update_rating_tables(players: Collection[int], today: date) -> None:
    """Bring the rating tables into line with these players' latest rated races."""
    Standing.objects.filter(player__in=players, table__startswith=Metric.RATING).delete()
    _insert(players, _rating_rows(players, today))


def _rows(cards: Iterable[Scorecard]) -> Iterable[_Row]:
    for card in cards:
        player = card.tally.player_id
        yield from ((player, key, best) for key, best in card.bests.items())


def _rating_rows(players: Collection[int], today: date) -> Iterable[_Row]:
    bots = set(User.objects.filter(pk__in=players, is_bot=True).values_list("pk", flat=True))
    for change in ratings.latest(players):
        value = rating_value(change.mu, provisional=not change.established)
        for period in Period:
            table = ranked_table(change.suits, Metric.RATING, period, Games.ALL, today)
            if table.covers(utc_day(change.ended)):
                best = Best(value, change.ended, change.game_id, 0, table.expires)
                yield change.racer, table.among(bots=change.racer in bots).key, best


def _insert(players: Collection[int], rows: Iterable[_Row]) -> None:
    users = User.objects.filter(pk__in=players).values_list("pk", "is_active", "is_guest")
    listed = {pk: active and not guest for pk, active, guest in users}
    values = [
        (pk, key, listed[pk], value, reached, game, run, expires and expires.isoformat())
        for pk, key, (value, reached, game, run, expires) in rows
        if pk in listed
    ]
    bulk.insert(Standing, _COLUMNS, values)
