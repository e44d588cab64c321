"""The moderators' queues of held results and of players' reports."""

from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.holds import checking
from game.holds.models import Screening
from game.holds.permissions import may_review_holds
from game.moderation.admin.lists import ActionList, column, player_link, row_action
from game.moderation.admin.reported import MayMute, clear_up_action, reporter_links
from game.moderation.models import Report
from game.notices.topics import Topic
from game.play.models import Game
from game.screening.verdicts import Reason

_REASONS = {
    Reason.PACE: _("Pace"),
    Reason.FOREKNOWLEDGE: _("Knowing the cards"),
    Reason.PROGRAM: _("Our own programs"),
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
    topic = Topic.HOLDS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Screening]:
        return super().get_queryset(request).filter(result__held=True)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        checking.catch_up()
        return super().changelist_view(request, extra_context)

    evidence_page = column(_("game"), lambda row: evidence_link(row.result.game))
    player = column(_("player"), lambda row: player_link(row.result.game.player))
    why = column(
        _("reasons"), lambda row: ", ".join(str(_REASONS[reason]) for reason in row.reasons)
    )


class ReportAdmin(MayMute, _ForJudges):
    fields = list_display = ("reported_at", "about", "evidence_page", "text", "by")
    list_select_related = ("player", "reporter", "game")
    ordering = ("-reported_at",)
    actions = ("dismiss", "clear_up", "clear_up_after_reporters")
    topic = Topic.REPORTS

    about = column(_("player"), lambda row: player_link(row.player))
    evidence_page = column(_("game"), lambda row: evidence_link(row.game) if row.game else "—")
    by = column(_("reported by"), lambda row: reporter_links([row.reporter]))
    dismiss = row_action(_("Dismiss these reports"), Report.delete, "Report dismissed.")
    clear_up = clear_up_action(
        _("Mute the reported players, and clear up after them"), lambda row: row.player
    )
    clear_up_after_reporters = clear_up_action(
        _("Mute the reporters, and clear up after them"), lambda row: row.reporter
    )
