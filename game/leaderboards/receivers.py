"""Signal receivers that queue work for the tables, and export a player's standing."""

from datetime import UTC, datetime

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.holds.checking import hold_changed
from game.internals.prepared import prepared
from game.leaderboards import profiles, upkeep
from game.leaderboards.models import Pending, RatedAs, RatingChange
from game.play.ending import result_recorded
from game.play.models import Game, Result
from game.races.lifecycle import race_finished
from game.races.models import Race


@receiver(result_recorded)
def queue_result(result: Result, **_: object) -> None:
    """A race's results wait for its end, when their replays open."""
    game = result.game
    if not game.rules.in_race and result.moves and (game.ranked or result.won):
        upkeep.queue(Pending.Kind.GAME, [game.pk])


@receiver(hold_changed)
def follow_hold(result: Result, **_: object) -> None:
    upkeep.result_changed(result)


@receiver(race_finished)
def queue_race(race: Race, **_: object) -> None:
    upkeep.queue(Pending.Kind.GAME, _games_in(race.pk))
    if race.changes_ratings:
        upkeep.queue(Pending.Kind.RACE, [race.pk])


@prepared
def _games_in(race: int) -> QuerySet[Game, int]:
    return Game.objects.filter(seat__race=race).values_list("pk", flat=True)


@receiver(guest_adopted)
def merge_guest(guest: User, account: User, **_: object) -> None:
    upkeep.queue(Pending.Kind.PLAYER, [guest.pk, account.pk])


@receiver(data_requested)
def export_standing(account: User, **_: object) -> dict[str, object]:
    upkeep.catch_up()
    profile = profiles.profile_of(account)
    changes = RatingChange.objects.filter(racer=account.pk).order_by("suits", "pk")
    return {
        "records": [
            {
                "suits": record.suits,
                "played": record.played,
                "won": record.won,
                "streak": record.streak,
                "best_streak": record.best_streak,
                "strict_rate": record.strict_rate and record.strict_rate._asdict(),
                "best_games": {str(by): game.public_id for by, game in record.bests.items()},
            }
            for record in profile.records
        ],
        "daily_streak": profile.daily_streak,
        "best_daily_streak": profile.best_daily_streak,
        "ratings": [
            {
                "suits": suits,
                "game": game,
                "at": datetime.fromtimestamp(ended / 1000, UTC).isoformat(),
                "rating": mu,
                "uncertainty": sigma,
            }
            for suits, game, ended, mu, sigma in changes.values_list(
                "suits", "game__public_id", "ended", "mu", "sigma"
            )
        ],
    }


@receiver(pre_delete, sender=User)
def forget_player(instance: User, **_: object) -> None:
    if not instance.is_guest:
        seats = instance.seats.filter(race__rated=True, game__isnull=False, rated_as=None)
        RatedAs.objects.bulk_create(RatedAs(seat=seat, racer=instance.pk) for seat in seats)
    upkeep.player_changed(instance)
