"""Finished games and races with chosen results, stored as the server would store them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.dailies import days
from game.engine.scoring import SCORING_VERSION
from game.leaderboards import reading, upkeep
from game.leaderboards.tables import Games, Metric, Period, ranked_table, utc_today
from game.play import dealing
from game.play.ending import result_recorded
from game.play.models import Game, Result
from game.races import rating_conditions
from game.races.lifecycle import arrange, race_finished
from game.races.terms import Terms


@transaction.atomic
def finished(player, suits=1, *, seed=None, deal=None, at=None, game=(), **result):
    """A solo game, ranked and won unless told otherwise. `game` overrides its terms."""
    at = at or timezone.now()
    deal = deal or (dealing.typed_deal(seed, suits) if seed else dealing.picked_deal(suits))
    won = result.get("won", True)
    terms = {"ranked": not seed, "started_at": at, "outcome": "won" if won else "stopped"}
    stored = Game.objects.create(player=player, deal=deal, ended_at=at, **terms | dict(game))
    dealing.reveal(deal)
    moves = result.get("moves", 120)
    defaults = {
        "won": won,
        "ranked": stored.ranked,
        "assisted": False,
        "paused": False,
        "time_ms": 300_000,
        "moves": moves,
        "score": (1300 if won else 500) - moves,
        "scoring_version": SCORING_VERSION,
        "runs": 8 if won else 0,
    }
    result_recorded.send(Result, result=Result.objects.create(game=stored, **defaults | result))
    return stored


def daily(player, days_ago=0, suits=1, **result):
    at = timezone.now() - timedelta(days=days_ago)
    deal = days.daily_for(at.date(), suits).deal
    return finished(player, deal=deal, at=at, game={"mode": "daily"}, **result)


@transaction.atomic
def raced(
    *players,
    places=None,
    forfeits=(),
    idle=(),
    suits=1,
    at=None,
    rated=True,
    public=False,
    old_rules=False,
):
    """A race that the players finished in this order, or in these places.

    Those who were `idle` made nine moves.
    """
    race = arrange(None, Terms(suits=suits, rated=rated, public=public))
    race.host, race.old_rating_rules = players[0], old_rules
    race.starts_at = race.deadline = race.ended_at = at or timezone.now()
    race.save()
    for player, place in zip(players, places or range(1, len(players) + 1), strict=True):
        left = player in forfeits
        game = finished(
            player,
            deal=race.deal,
            at=race.ended_at,
            game={"mode": "race"} | ({"outcome": "forfeited"} if left else {}),
            won=place == 1 and not left and player not in idle,
            moves=9 if player in idle else 120,
            assisted=not rated,
        )
        race.seats.create(player=player, game=game, place=place)
    race.unrated_by = rating_conditions.unrated_by(race, race.seats.all())
    race.save()
    race_finished.send(type(race), race=race)
    return race


def table(metric="time", *, suits=1, period="all", clean=False, strict=False, bots=False):
    games = Games.STRICT if strict else Games.CLEAN if clean else Games.ALL
    return ranked_table(suits, Metric(metric), Period(period), games, utc_today()).among(bots=bots)


def rows(of):
    upkeep.catch_up()
    return reading.read_page(of, 1, None).rows


def players_on(of):
    return [row.player for row in rows(of)]


def void(game, voided=True):
    Result.objects.filter(game=game).update(voided=voided)
    upkeep.result_changed(Result.objects.get(game=game))


def ban(player, banned=True):
    player.is_active = not banned
    player.save()
    upkeep.player_changed(player)
