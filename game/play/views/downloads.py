import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.play import access, replays
from game.play.access import game_for


@never_cache
@require_safe
def replay_json(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, access.may_replay)
    return HttpResponse(replays.recording_json(game), content_type="application/json")


@require_safe
def record_json(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, lambda game, _: access.may_know_deal(game))
    response = HttpResponse(msgspec.json.encode(replays.record(game)), "application/json")
    response["Content-Disposition"] = f'attachment; filename="spider-{game.public_id}.json"'
    return response
