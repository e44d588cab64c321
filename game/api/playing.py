"""How a bot gets into a game or a race. It then plays on the sockets."""

from typing import cast

from django.http import Http404, HttpRequest

from game.accounts.models import User
from game.accounts.throttles import WAIT_SECONDS, within_limit
from game.api.bodies import valid_form
from game.api.endpoint import post
from game.api.problems import ApiError
from game.play.forms import NewGameForm
from game.protocol import api
from game.protocol.races import Phase
from game.races import lifecycle, matches
from game.races.access import race_for
from game.races.forms import RoomForm
from game.races.models import Race


@post(NewGameForm)
def start_game(request: HttpRequest) -> api.StartedGame:
    """Start a solo game. It ends the bot's unfinished one, if there is one."""
    game = valid_form(request, NewGameForm).start(_bot(request))
    return api.StartedGame(game.public_id, f"/ws/games/{game.public_id}/")


@post(RoomForm)
def open_race(request: HttpRequest) -> api.EnteredRace:
    """Open a room, with the bot as its host."""
    form = valid_form(request, RoomForm, player=_bot(request))
    if not within_limit(request, "room", _bot(request)):
        reason = "this account, or its address, has opened too many rooms"
        raise ApiError.try_again(429, reason, WAIT_SECONDS["room"])
    return _entered(lifecycle.arrange(_bot(request), form.terms(), form.deal()))


@post(None, status=200)
def join_race(request: HttpRequest, code: str) -> api.EnteredRace:
    """Take a seat, if the host allows bots. In a match, the answer is the present round."""
    bot = _bot(request)
    race = race_for(bot.pk, code)
    if race.phase is Phase.EXPIRED and race.round == 1:
        raise Http404("that room has closed")
    return _entered(matches.join_by_code(race, bot.pk))


def _bot(request: HttpRequest) -> User:
    return cast(User, request.user)


def _entered(race: Race) -> api.EnteredRace:
    return api.EnteredRace(race.code, f"/ws/races/{race.code}/")
