"""The API's JSON. Every field is named here, so that no new column can leak."""

from datetime import UTC, datetime

from game.accounts.models import User
from game.leaderboards.derive.skill import is_provisional
from game.leaderboards.filters import Filters
from game.leaderboards.models import RatingChange
from game.leaderboards.profiles import Profile, Rating, Record
from game.leaderboards.reading import Page, Row
from game.play.models import Game
from game.play.presenting import player_info
from game.races.models import Race, Seat

Json = dict[str, object]


def player(user: User | None, bot: str = "") -> Json:
    info = player_info(user, bot)
    return {"name": info.name, "kind": info.kind}


def game(played: Game) -> Json:
    result = played.result
    return {
        "id": played.public_id,
        "mode": played.mode,
        "started_at": played.started_at,
        "ended_at": played.ended_at,
        "outcome": played.outcome,
        "ranked": result.ranked,
        "clean": not result.assisted,
        "paused": result.paused,
        "voided": result.voided,
        "time_ms": result.time_ms,
        "moves": result.moves,
        "score": result.score,
        "runs": result.runs,
    }


def past_game(played: Game) -> Json:
    """An unlisted race's code opens its room, so it is never given out."""
    seat: Seat | None = getattr(played, "seat", None)
    in_race = seat and {
        "code": seat.race.code if seat.race.public else None,
        "rated": seat.race.rated,
        "place": seat.place,
        "rating": _rating_change(seat),
    }
    return {**game(played), "suits": played.deal.suits, "race": in_race}


def table(filters: Filters, page: Page, secret: bool = False) -> Json:
    """The rows of a `secret` deal do not say which games they are."""

    def row(shown: Row) -> Json:
        fields: Json = {
            "rank": shown.rank,
            "player": player(shown.player),
            "game": game(shown.game) | ({"id": None} if secret else {}),
        }
        if shown.streak is not None:
            fields["streak"] = shown.streak
        if shown.rating is not None:
            fields |= {"rating": shown.rating, "provisional": shown.provisional}
        return fields

    return {
        **{name: value for name, value in filters.chosen.items() if name != "players"},
        "suits": filters.suits,
        "page": page.number,
        "pages": page.pages,
        "count": page.players,
        "rows": [row(shown) for shown in page.rows],
        "player_row": page.own and row(page.own),
    }


def profile(account: User, found: Profile) -> Json:
    return {
        "name": account.username,
        "joined_on": account.date_joined.date(),
        "daily_streak": found.daily_streak,
        "best_daily_streak": found.best_daily_streak,
        "records": [_record(record) for record in found.records],
    }


def race(ended: Race) -> Json:
    related = ("player", "game__result", "ghost__result", "ghost__player", "rating_change")
    seats = ended.seats.select_related(*related).order_by("place", "pk")
    return {
        "code": ended.code,
        "suits": ended.deal.suits,
        "seed": ended.deal.seed,
        "ranked": ended.ranked,
        "rated": ended.rated,
        "fair_undo": ended.fair_undo,
        "hints": ended.hints,
        "time_limit_ms": round(ended.time_limit.total_seconds() * 1000),
        "started_at": ended.starts_at,
        "ended_at": ended.ended_at,
        "seats": [_seat(seat) for seat in seats],
    }


def _seat(seat: Seat) -> Json:
    ghost, played = seat.ghost, seat.ghost or seat.game
    return {
        "seat": seat.pk,
        "place": seat.place,
        "player": player(ghost.player, ghost.bot) if ghost else player(seat.player),
        "ghost": ghost is not None,
        "game": played and game(played),
        "rating": _rating_change(seat),
    }


def _rating_change(seat: Seat) -> Json | None:
    change: RatingChange | None = getattr(seat, "rating_change", None)
    if change is None:
        return None
    provisional = is_provisional(change.races)
    return {"before": change.before, "after": change.after, "provisional": provisional}


def _record(record: Record) -> Json:
    return {
        "suits": record.suits,
        "played": record.played,
        "won": record.won,
        "races": record.races,
        "races_won": record.races_won,
        "streak": record.streak,
        "best_streak": record.best_streak,
        "bests": {str(metric): game(best) for metric, best in record.bests.items()},
        "rating": record.rating and _rating(record.rating),
    }


def _rating(rating: Rating) -> Json:
    return {
        "value": rating.value,
        "provisional": rating.provisional,
        "races": rating.races,
        "history": [
            {"at": datetime.fromtimestamp(ended / 1000, UTC), "value": value}
            for ended, value in rating.history[1:]
        ],
    }
