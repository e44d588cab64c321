"""The ways to start a solo game. None ends a game in progress without saying so first."""

from collections.abc import Callable
from functools import reduce

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.accounts.guests import current_player, ensure_player
from game.accounts.models import User
from game.engine import rules
from game.engine.board import Board
from game.engine.errors import Illegal
from game.play import access, modes, replays, starting
from game.play.access import game_for
from game.play.forms import NewGameForm, PlayOnForm, suggest_seed
from game.play.log import LoadedGame
from game.play.models import Game
from game.play.phrases import other_grade_text
from game.preferences.choices import Preferences
from game.protocol.errors import Refused

NEWCOMER_SUITS = 1
_CHOICES = (*NewGameForm.base_fields, *PlayOnForm.base_fields)


def usual_suits(player: User | None) -> int:
    games = player.games.filter(mode__in=modes.SOLO) if player else Game.objects.none()
    latest = games.order_by("-started_at").values_list("deal__suits", flat=True).first()
    return latest or NEWCOMER_SUITS


def new_game_context(
    player: User | None, unfinished: LoadedGame | None = None
) -> dict[str, object]:
    """Passing the player's only `unfinished` solo game saves two queries."""
    if unfinished:
        suits, begun = (
            unfinished.game.deal.suits,
            [unfinished.game] if unfinished.state.cards.moves else [],
        )
    else:
        suits, begun = usual_suits(player), starting.begun_solos(player) if player else []
    usual = Preferences.read(player.preferences if player else {})
    initial = {"suits": suits, "strict": usual.strict, "difficulty": usual.difficulty}
    return {"form": NewGameForm(initial=initial), "begun": begun}


def warn_if_difficulty_differs(request: HttpRequest, player: User, game: Game) -> None:
    """Called by the game's page, since every way of starting a game leads there."""
    picked_by_grade = game.ranked and not game.rules.strict
    if picked_by_grade and starting.wanted_grade(player) not in ("", game.deal.grade):
        messages.warning(request, other_grade_text(game.deal))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    """With a seed in its query, this page is a link to that deal."""
    if request.method == "POST":
        form = NewGameForm(request.POST)
        if form.is_valid():
            suggest_seed(request, form.cleaned_data["seed"], form.cleaned_data["suits"])
            return _start(request, form.start)
    context = new_game_context(current_player(request))
    if request.method == "POST" or "seed" in request.GET:
        context["form"] = form = NewGameForm(request.POST or request.GET)
        if not form.is_valid():
            return render(request, "play/new.html", context, status=400)
        if form.cleaned_data["seed"]:
            suggest_seed(request, form.cleaned_data["seed"], form.cleaned_data["suits"])
            return render(request, "play/seed_link.html", context | form.cleaned_data)
    return render(request, "play/new.html", context)


@require_POST
def restart(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, access.may_restart)
    return _start(request, lambda player: starting.start_again(player, game))


@require_POST
def play_on(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, lambda game, _: access.may_know_deal(game))
    board = _board_to_play_on(game, PlayOnForm(request.POST))
    return _start(request, lambda player: starting.start_practice(player, game.deal, board))


def _board_to_play_on(game: Game, form: PlayOnForm) -> Board:
    """The game's board at a step, and then after the moves of a line that was shown from there."""
    board = replays.board_at(game, form.cleaned_data["step"]) if form.is_valid() else None
    try:
        board = board and reduce(rules.apply, form.cleaned_data["line"], board)
    except Illegal as fault:
        raise BadRequest(f"that line cannot be played: {fault}") from fault
    if board is None or board.won:
        raise BadRequest("there is nothing to play from that step")
    return board


def _start(request: HttpRequest, start: Callable[[User], Game]) -> HttpResponse:
    """`abandon` names each game that the player was warned about. Any other is asked about."""
    player = ensure_player(request)
    begun = starting.begun_solos(player)
    if any(game.public_id not in request.POST.getlist("abandon") for game in begun):
        kept = {name: request.POST[name] for name in _CHOICES if name in request.POST}
        return render(request, "play/abandon.html", {"begun": begun, "kept": kept})
    try:
        start(player)
    except Refused as refusal:
        raise PermissionDenied from refusal
    return redirect("play:play")
