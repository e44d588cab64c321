"""Anyone may report a profile or a finished game to the moderators."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import charged_player, guest_adopted
from game.accounts.models import User, account_or_404
from game.accounts.personal_data import data_requested
from game.accounts.reporting import reported
from game.moderation.models import REPORT_LENGTH, Report
from game.play import log
from game.play.models import Game

_form_page = require_http_methods(["GET", "HEAD", "POST"])


class ReportForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("What is wrong?"),
        max_length=REPORT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


@never_cache
@_form_page
def report_player(request: HttpRequest, name: str) -> HttpResponse:
    player = account_or_404(name)
    return _report(request, player, None, back=player.get_absolute_url())


@never_cache
@_form_page
def report_game(request: HttpRequest, public_id: str) -> HttpResponse:
    game = get_object_or_404(log.games(), public_id=public_id, ended_at__isnull=False)
    if game.player is None:
        raise Http404("that game has no player to report")
    return _report(request, game.player, game, back=f"{game.get_absolute_url()}replay/")


def _report(request: HttpRequest, player: User, game: Game | None, back: str) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "person": player, "game": game, "back": back}
        return render(request, "moderation/report.html", context)
    reporter = charged_player(request, "report")
    # A second report of the same thing only changes its words.
    same = {"reporter": reporter, "player": player, "game": game}
    with transaction.atomic():
        if not Report.objects.filter(**same).update(**form.cleaned_data):
            Report.objects.create(**same, **form.cleaned_data)
            reported.send(sender=Report)
    messages.success(request, gettext("Thank you. A moderator will look at it."))
    return redirect(back)


@receiver(guest_adopted)
def move_reports(guest: User, account: User, **_: object) -> None:
    Report.objects.filter(reporter=guest).update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)


@receiver(data_requested)
def export_reports(account: User, **_: object) -> dict[str, object]:
    """Only the reports that the player made. Reports about them would reveal the reporters."""
    made = Report.objects.filter(reporter=account).order_by("pk")
    return {"reports": list(made.values("reported_at", "text", of_game=F("game__public_id")))}
