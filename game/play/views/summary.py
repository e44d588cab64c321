"""What the result and the replay both say of a finished game."""

from urllib.parse import urlencode

from game.play import access
from game.play.models import Game
from game.play.naming import known_nickname


def summary(game: Game, viewer: int | None) -> dict[str, object]:
    result = game.result
    deal_known = access.may_know_deal(game)
    deal = {"seed": game.deal.seed, "suits": game.deal.suits}
    return {
        "game": game,
        "nickname": known_nickname(game, viewer),
        "result": result,
        "yours": access.owns(game, viewer),
        "time": clock_text(result.time_ms) if result.timed else "–",
        "may_replay": access.may_replay(game, viewer),
        "deal_known": deal_known,
        "deal_query": urlencode(deal) if deal_known and game.deal.seed else None,
    }


def clock_text(milliseconds: int) -> str:
    """As on a stopwatch: 0:07, 12:34, 1:02:03."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
