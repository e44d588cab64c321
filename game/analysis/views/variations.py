import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from game.accounts.guests import current_player, ensure_player
from game.accounts.throttles import within_limit
from game.analysis import variations
from game.analysis.models import NOTE_LENGTH, VARIATION_ID_LENGTH, Variation
from game.analysis.variations import Change, Subject
from game.analysis.views.answers import refused
from game.engine.errors import Malformed
from game.engine.visible import VisiblePosition
from game.play import access, log
from game.play.forms import PlayOnForm, PlaysField
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import VariationInfo
from game.races.chat import UNPRINTABLE

_ID = re.compile(f"[0-9a-f]{{{VARIATION_ID_LENGTH}}}")


class _NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends two characters for each line break, where its player typed one."""
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(UNPRINTABLE.sub(" ", line) for line in lines).strip()


class _VariationForm(PlayOnForm):
    game = forms.SlugField(required=False)
    position = forms.CharField(required=False)
    note = _NoteField(required=False, max_length=NOTE_LENGTH)
    line_was = PlaysField()
    note_was = _NoteField(required=False, max_length=NOTE_LENGTH)


def variations_for(request: HttpRequest, subject: Subject) -> list[VariationInfo]:
    linked = _ID.fullmatch(request.GET.get("variation", ""))
    return variations.shown_to(current_player(request), subject, linked[0] if linked else "")


@require_POST
def save(request: HttpRequest, variation_id: str) -> HttpResponse:
    form = _VariationForm(request.POST)
    if not (form.is_valid() and _ID.fullmatch(variation_id)):
        return refused(ErrorCode.MALFORMED)
    given = form.cleaned_data
    try:
        subject, author = _subject(request, given), ensure_player(request)
        if not within_limit(request, "save_variation", author):
            return refused(ErrorCode.TOO_FAST)
        note = given["note"] if "note" in request.POST else None
        change = Change(given["step"], given["line"], note, given["line_was"], given["note_was"])
        variations.save(author, variation_id, subject, change)
    except Refused as refusal:
        return refused(refusal.code)
    return HttpResponse(status=204)


def _subject(request: HttpRequest, given: dict[str, Any]) -> Subject:
    if given["game"]:
        game = log.games().filter(public_id=given["game"]).first()
        if game is None or not access.may_replay(game, access.viewer_of(request)):
            raise Refused(ErrorCode.FORBIDDEN, "that game's replay is not open")
        return Subject(game)
    try:
        return Subject(position=str(VisiblePosition.parse(given["position"])))
    except Malformed as fault:
        raise Refused(ErrorCode.MALFORMED, str(fault)) from None


@require_POST
def report(request: HttpRequest, variation_id: str) -> HttpResponse:
    variation = get_object_or_404(Variation, public_id=variation_id)
    reporter = ensure_player(request)
    if not within_limit(request, "report", reporter):
        return refused(ErrorCode.TOO_FAST)
    variations.report(variation, reporter.pk)
    return HttpResponse(status=204)
