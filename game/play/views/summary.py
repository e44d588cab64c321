"""What the result and the replay both say of a finished game."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext

from game.play import access
from game.play.bests import Best, Bests
from game.play.models import Game
from game.play.naming import known_nickname


class Figure(NamedTuple):
    label: str
    value: str
    earlier_best: str
    new_best: bool


def summary(game: Game, viewer: int | None, bests: Bests | None = None) -> dict[str, object]:
    result = game.result
    deal_known = access.may_know_deal(game)
    deal = {"seed": game.deal.seed, "suits": game.deal.suits}
    time_text = clock_text if result.timed else lambda _: "–"
    return {
        "game": game,
        "nickname": known_nickname(game, viewer),
        "result": result,
        "yours": access.owns(game, viewer),
        "figures": [
            _figure(gettext("Time"), result.time_ms, bests and bests.time_ms, time_text),
            _figure(gettext("Moves"), result.moves, bests and bests.moves),
            _figure(gettext("Score"), result.score, bests and bests.score),
        ],
        "may_replay": access.may_replay(game, viewer),
        "deal_known": deal_known,
        "deal_query": urlencode(deal) if deal_known and game.deal.seed else None,
    }


def _figure(label: str, value: int, best: Best | None, spell: Callable[[int], str] = str) -> Figure:
    earlier, beaten = best or (None, False)
    return Figure(label, spell(value), "" if earlier is None else spell(earlier), beaten)


def clock_text(milliseconds: int) -> str:
    """As on a stopwatch: 0:07, 12:34, 1:02:03."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
