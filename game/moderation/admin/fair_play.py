"""The moderators' queues of held results and of players' reports."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy

from game.holds import checking
from game.holds.models import Screening
from game.holds.permissions import may_review_holds
from game.moderation.admin.lists import FOR_GOOD, ActionList, act_on, asks_first, player_link
from game.moderation.models import Report
from game.play.models import Game
from game.screening.verdicts import Reason

_REASONS = {
    Reason.PACE: gettext_lazy("Pace"),
    Reason.FOREKNOWLEDGE: gettext_lazy("Knowing the cards"),
    Reason.PROGRAM: gettext_lazy("Our own programs"),
}


def evidence_link(game: Game) -> str:
    address = reverse("moderation:evidence", args=[game.public_id])
    return format_html('<a href="{}">{}</a>', address, game.public_id)


class _ForJudges(ActionList):
    list_display_links = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_review_holds(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_review_holds(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and may_review_holds(request.user)


class HeldResultAdmin(_ForJudges):
    fields = list_display = ("evidence_page", "player", "why", "held_at", "review_asked_at")
    list_select_related = ("result__game__player",)
    ordering = (F("review_asked_at").asc(nulls_last=True), "-held_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Screening]:
        return super().get_queryset(request).filter(result__held=True)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        checking.catch_up()
        return super().changelist_view(request, extra_context)

    @admin.display(description=gettext_lazy("game"))
    def evidence_page(self, screening: Screening) -> str:
        return evidence_link(screening.result.game)

    @admin.display(description=gettext_lazy("player"))
    def player(self, screening: Screening) -> str:
        return player_link(screening.result.game.player)

    @admin.display(description=gettext_lazy("reasons"))
    def why(self, screening: Screening) -> str:
        return ", ".join(str(_REASONS[reason]) for reason in screening.reasons)


class ReportAdmin(_ForJudges):
    fields = list_display = ("reported_at", "about", "evidence_page", "text", "by")
    list_select_related = ("player", "reporter", "game")
    ordering = ("-reported_at",)
    actions = ("dismiss",)

    @admin.display(description=gettext_lazy("player"))
    def about(self, report: Report) -> str:
        return player_link(report.player)

    @admin.display(description=gettext_lazy("game"))
    def evidence_page(self, report: Report) -> str:
        return evidence_link(report.game) if report.game else "—"

    @admin.display(description=gettext_lazy("reported by"))
    def by(self, report: Report) -> str:
        return player_link(report.reporter)

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Dismiss these reports"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        act_on(self, request, reports, Report.delete, "Report dismissed.")
