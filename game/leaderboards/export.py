"""What the tables hold about a player, for "export my data"."""

from datetime import UTC, datetime

from game.accounts.models import User
from game.leaderboards import profiles, upkeep
from game.leaderboards.models import RatingChange


def player_data(player: User) -> dict[str, object]:
    upkeep.catch_up()
    profile = profiles.profile_of(player)
    changes = RatingChange.objects.filter(racer=player.pk).order_by("suits", "pk")
    return {
        "records": [
            {
                "suits": record.suits,
                "played": record.played,
                "won": record.won,
                "streak": record.streak,
                "best_streak": record.best_streak,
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
