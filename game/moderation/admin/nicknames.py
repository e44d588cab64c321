from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from game.accounts import nicknames
from game.moderation.admin.lists import FOR_GOOD, ActionList, act_on, asks_first, player_link
from game.moderation.models import ReportedNickname

Reports = QuerySet[ReportedNickname]


class ReportedNicknameAdmin(ActionList):
    fields = list_display = ("reported_at", "words", "guest")
    list_select_related = ("player",)
    ordering = ("-reported_at",)
    actions = ("erase", "keep")

    @admin.display(description=gettext_lazy("nickname"))
    def words(self, report: ReportedNickname) -> str:
        return report.nickname

    @admin.display(description=gettext_lazy("player"))
    def guest(self, report: ReportedNickname) -> str:
        return player_link(report.player)

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Erase these guests' nicknames"), permissions=["change"])
    def erase(self, request: HttpRequest, reports: Reports) -> None:
        act_on(self, request, reports, lambda report: nicknames.erase(report.player), "Erased.")

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Dismiss these reports"), permissions=["change"])
    def keep(self, request: HttpRequest, reports: Reports) -> None:
        act_on(self, request, reports, ReportedNickname.delete, "Report dismissed.")
