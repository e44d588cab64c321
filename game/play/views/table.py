"""The table of a solo or daily game, and its end screen.

An app that owns a mode can extend the end screen by supplying `play/result_<mode>.html`.
"""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.crawlers import is_crawler, is_prefetch
from game.accounts.guests import current_player, ensure_player
from game.play import absence, access, log, long_work, next_step, starting
from game.play.access import game_for, viewer_of
from game.play.models import Game
from game.play.presenting import game_snapshot
from game.play.state import LogState
from game.play.views.start import new_game_context, usual_suits, warn_if_difficulty_differs
from game.play.views.summary import summary


@never_cache
@require_safe
def play(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    unfinished = log.load(starting.read_unfinished_solos(player.pk)) if player else []
    if len(unfinished) > 1:
        return render(request, "play/choose.html", {"unfinished": unfinished})
    # Resuming is the common case, and needs no write lock.
    if unfinished and not starting.was_only_looked_at(unfinished[0]):
        return _table(request, *unfinished[0], unfinished=unfinished[0])
    if is_prefetch(request) or (player is None and is_crawler(request)):
        return render(request, "play/new.html", new_game_context(player))
    player = ensure_player(request)
    game = starting.resume_or_start(player, usual_suits(player))
    return _table(request, game, log.state_of(game))


@never_cache
@require_safe
def game_page(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, access.may_watch)
    if game.rules.in_race:
        return redirect("analysis:replay", public_id)
    with long_work.reading(game):
        played = log.LoadedGame(game, log.state_of(game))
    own_solo = game.rules.alone and access.owns(game, viewer_of(request))
    if own_solo and starting.was_only_looked_at(played):
        return redirect("play:play")
    return _table(request, *played)


@never_cache
@require_safe
def result(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, access.may_watch)
    if game.ended_at is None:
        return redirect(game)
    viewer = viewer_of(request)
    context = summary(game, viewer)
    if access.owns(game, viewer) and game.rules.alone and not game.result.won:
        context["next_step"] = next_step.after_loss(game)
    return render(request, [f"play/result_{game.mode}.html", "play/result.html"], context)


def _table(
    request: HttpRequest, game: Game, state: LogState, unfinished: log.LoadedGame | None = None
) -> HttpResponse:
    player = current_player(request)
    yours = access.owns(game, player.pk if player else None)
    at_solo_table = yours and game.rules.alone and game.ended_at is None
    if player and at_solo_table and not state.seq:
        warn_if_difficulty_differs(request, player, game)
    snapshot = game_snapshot(game, state, yours=yours)
    if yours and game.rules.pauses and not is_prefetch(request):
        # Or the minute could run out before the page's socket opens, and turn into a pause.
        absence.arrive(game)
    context = {
        **new_game_context(player, unfinished),
        "game": game,
        "yours": yours,
        "at_solo_table": at_solo_table,
        "seconds_allowed": game.deadline and game.ms_since_start(game.deadline) // 1000,
        "snapshot": msgspec.to_builtins(snapshot),
    }
    return render(request, "play/game.html", context)
