"""What the result and the replay both say of a finished game."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext

from game.play import access
from game.play.bests import Best, Bests
from game.play.models import Game

_NO_BEST = Best(None, beaten=False)


class Figure(NamedTuple):
    label: str
    value: str
    earlier_best: str
    new_best: bool


def summary(game: Game, viewer: int | None, bests: Bests | None = None) -> dict[str, object]:
    result = game.result
    deal_known = access.may_know_deal(game)
    rows = [
        (gettext("Time"), result.time_ms, bests.time_ms if bests else _NO_BEST, _clock),
        (gettext("Moves"), result.moves, bests.moves if bests else _NO_BEST, str),
        (gettext("Score"), result.score, bests.score if bests else _NO_BEST, str),
    ]
    return {
        "game": game,
        "result": result,
        "yours": access.owns(game, viewer),
        "figures": [
            Figure(label, spell(value), "" if earlier is None else spell(earlier), beaten)
            for label, value, (earlier, beaten), spell in rows
        ],
        "may_replay": access.may_replay(game, viewer),
        "deal_known": deal_known,
        "challenge_url": _challenge_url(game) if deal_known else None,
    }


def _challenge_url(game: Game) -> str:
    return f"{reverse('play:new')}?{urlencode({'suits': game.deal.suits, 'seed': game.deal.seed})}"


def _clock(time_ms: int) -> str:
    minutes, seconds = divmod(time_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
