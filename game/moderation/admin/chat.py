from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy

from game.moderation.admin.lists import FOR_GOOD, ActionList, act_on, asks_first, player_link
from game.moderation.models import ReportedLine
from game.races import chat
from game.races.models import Remark


class ReportedLineAdmin(ActionList):
    fields = list_display = ("reported_at", "line", "author", "room")
    list_select_related = ("player", "race")
    ordering = ("-reported_at",)
    actions = ("remove", "keep")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReportedLine]:
        return super().get_queryset(request).exclude(reported_at=None)

    @admin.display(description=gettext_lazy("message"))
    def line(self, line: ReportedLine) -> str:
        return str(line)

    @admin.display(description=gettext_lazy("player"))
    def author(self, line: ReportedLine) -> str:
        return player_link(line.player)

    @admin.display(description=gettext_lazy("room"))
    def room(self, line: ReportedLine) -> str:
        return format_html('<a href="{}">{}</a>', line.race.get_absolute_url(), line.race.code)

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Remove these lines"), permissions=["change"])
    def remove(self, request: HttpRequest, lines: QuerySet[ReportedLine]) -> None:
        act_on(self, request, lines, _remove, "Removed.")

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Dismiss these reports"), permissions=["change"])
    def keep(self, request: HttpRequest, lines: QuerySet[ReportedLine]) -> None:
        act_on(self, request, lines, _dismiss_report, "Report dismissed.")


def _remove(line: ReportedLine) -> None:
    chat.remove(Remark.objects.filter(pk=line.pk))


def _dismiss_report(line: ReportedLine) -> None:
    line.reported_at = None
    line.save(update_fields=["reported_at"])
