"""The list of arenas, and an arena's page and forms. The rest goes over its socket."""

from collections.abc import Callable
from functools import wraps

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts import nicknames
from game.accounts.guests import charged_player, current_player, ensure_player
from game.accounts.nicknames import NicknameForm
from game.arenas import entering, lifecycle, listing, notices
from game.arenas.access import arena_for
from game.arenas.facts import facts_of
from game.arenas.forms import ArenaForm
from game.arenas.models import MAX_PLAYERS, Arena
from game.arenas.phrases import terms_text
from game.events import views as events
from game.play.access import viewer_of
from game.previews.qr_codes import qr_response
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import ArenaPage, BackLink
from game.races.access import code_in
from game.races.views import lookup as race_lookup

_EXPLANATIONS = {
    ErrorCode.ROOM_FULL: _("This arena is full: it has %(players)s players. You can still watch."),
    ErrorCode.KICKED: _("You cannot join this arena."),
    ErrorCode.MATCH_OVER: _("This arena is over."),
    ErrorCode.TOO_MANY_ROOMS: _(
        "You can have %(open)s arenas open at once, and open %(daily)s in a day."
    ),
}


def _explanation(refusal: Refused) -> str:
    limits = {"players": MAX_PLAYERS, "open": lifecycle.MAX_OPEN, "daily": lifecycle.MAX_IN_A_DAY}
    text = _EXPLANATIONS.get(refusal.code)
    return text % limits if text else race_lookup.explanation(refusal)


def _with_arena(view: Callable[[HttpRequest, Arena], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view its arena. A refusal leads back to the arena's page, with the reason."""

    @never_cache
    @wraps(view)
    def by_code(request: HttpRequest, code: str) -> HttpResponse:
        try:
            arena = arena_for(viewer_of(request), code)
        except Refused:
            return render(request, "arenas/missing.html", status=404)
        try:
            return view(request, arena)
        except Refused as refusal:
            messages.warning(request, _explanation(refusal))
            return redirect(arena.path)

    return by_code


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "").rpartition("/arenas/")[2].partition("/")[0]
    if code := code_in(typed):
        return redirect("arenas:arena", code)
    player, sent = current_player(request), request.POST if request.method == "POST" else None
    form = ArenaForm(sent, player=player, initial={"club": request.GET.get("club", "")})
    if form.is_valid():
        try:
            organiser = charged_player(request, "arena")
            return redirect(lifecycle.open_arena(organiser, *form.chosen()).path)
        except Refused as refusal:
            form.add_error(None, _explanation(refusal))
    context = {"form": form, "coming": listing.coming(player), "past": listing.past(player)}
    return render(request, "arenas/index.html", context)


@require_safe
@_with_arena
def show(request: HttpRequest, arena: Arena) -> HttpResponse:
    if request.path != arena.path:
        return redirect(arena.path)
    return _arena_page(request, arena, NicknameForm(player=current_player(request)))


@require_safe
@_with_arena
def screen(request: HttpRequest, arena: Arena) -> HttpResponse:
    return _arena_page(request, arena, NicknameForm(), screen=True)


def _arena_page(
    request: HttpRequest, arena: Arena, form: NicknameForm, *, screen: bool = False
) -> HttpResponse:
    viewer, facts = None if screen else viewer_of(request), facts_of(arena, timezone.now())
    if arena.ended_at and (entrant := facts.entrant(viewer)):
        notices.note_visit(entrant)
    page = ArenaPage(
        arena=facts.state(),
        you=facts.you(viewer),
        speaker=str(viewer) if viewer else None,
        csrf_token=get_token(request),
        nickname=(form["nickname"].value() or "") if "nickname" in form.fields else None,
        nickname_error=next(map(str, form.errors.get("nickname", ())), None),
        club=BackLink(arena.club.name, arena.club.members_path) if arena.club else None,
    )
    context = {
        "arena": arena,
        "page": msgspec.to_builtins(page),
        "reminded": bool(viewer) and arena.event.reminders.filter(player=viewer).exists(),
    }
    return render(request, f"arenas/{'screen' if screen else 'arena'}.html", context)


@require_POST
@_with_arena
def join(request: HttpRequest, arena: Arena) -> HttpResponse:
    form = NicknameForm(request.POST, player=current_player(request))
    if form.is_valid():
        try:
            entering.join(arena.pk, ensure_player(request).pk, form.chosen_nickname)
            return redirect(arena.path)
        except Refused as refusal:
            if refusal.code is not ErrorCode.NAME_TAKEN:
                raise
            form.add_error("nickname", nicknames.TAKEN)
    return _arena_page(request, arena, form)


@require_safe
@_with_arena
def latest(request: HttpRequest, arena: Arena) -> HttpResponse:
    """For a repeating arena, this leads to the date that is to come."""
    return redirect(arena.event.arenas.latest("pk").path)


@require_safe
@_with_arena
def calendar(request: HttpRequest, arena: Arena) -> HttpResponse:
    return events.calendar(
        request,
        arena.event,
        summary=arena.name,
        description=gettext("A Spider Solitaire arena: %(terms)s") % {"terms": terms_text(arena)},
        path=f"{arena.path}next/" if arena.event.repeat else arena.path,
        name="arena",
    )


@require_POST
@_with_arena
def remind(request: HttpRequest, arena: Arena) -> HttpResponse:
    if arena.ended_at and not arena.event.repeat:
        raise Refused(ErrorCode.MATCH_OVER, "the arena is over")
    events.set_reminder(request, arena.event)
    return redirect(arena.path)


@require_POST
@_with_arena
def report(request: HttpRequest, arena: Arena) -> HttpResponse:
    events.report_title(request, arena.event)
    return redirect(arena.path)


@require_safe
@_with_arena
def qr_code(request: HttpRequest, arena: Arena) -> HttpResponse:
    return qr_response(request, arena.path)
