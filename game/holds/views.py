from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.holds import checking
from game.holds.models import MESSAGE_LENGTH, Screening
from game.play.access import viewer_of
from game.play.models import Game

_MOST_SHOWN = 50


class ReviewForm(forms.Form):
    message = forms.CharField(
        label=gettext_lazy("Anything that the moderator should know"),
        max_length=MESSAGE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_holds(request: HttpRequest) -> HttpResponse:
    checking.catch_up()
    held = _held_of(viewer_of(request))
    form = ReviewForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        unasked = held.filter(review_asked_at=None)
        with transaction.atomic():
            if unasked.update(review_asked_at=timezone.now(), **form.cleaned_data):
                checking.review_asked.send(sender=Screening)
                messages.success(request, gettext("Your request is with the moderators."))
        return redirect("holds:own")
    context = {
        "held": _games_by_reason(held),
        "may_ask": held.filter(review_asked_at=None).exists(),
        "form": form,
    }
    return render(request, "holds/own.html", context)


def _games_by_reason(held: QuerySet[Screening]) -> dict[str, list[Game]]:
    games: dict[str, list[Game]] = {}
    for screening in held.select_related("result__game").order_by("-pk")[:_MOST_SHOWN]:
        for reason in screening.reasons:
            games.setdefault(reason, []).append(screening.result.game)
    return games


def _held_of(player: int | None) -> QuerySet[Screening]:
    return Screening.objects.filter(result__held=True, result__game__player=player or 0)
