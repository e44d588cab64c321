from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.moderation.admin.lists import column, player_link, row_action
from game.moderation.admin.reported import FlaggedList, clear_up_after_authors
from game.moderation.models import ReportedLine
from game.races import chat
from game.races.models import Remark


def _remove(line: ReportedLine) -> None:
    chat.remove(Remark.objects.filter(pk=line.pk))


def _dismiss_report(line: ReportedLine) -> None:
    line.reported_at = None
    line.save(update_fields=["reported_at"])


class ReportedLineAdmin(FlaggedList):
    fields = list_display = ("reported_at", "line", "author", "room")
    list_select_related = ("player", "race")
    ordering = ("-reported_at",)
    actions = ("remove", "keep", "clear_up")
    flagged: type[Model] = Remark

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReportedLine]:
        return super().get_queryset(request).exclude(reported_at=None)

    line = column(_("message"), str)
    author = column(_("player"), lambda row: player_link(row.player))
    room = column(
        _("room"),
        lambda row: format_html('<a href="{}">{}</a>', row.race.get_absolute_url(), row.race.code),
    )
    remove = row_action(_("Remove these lines"), _remove, "Removed.")
    keep = row_action(_("Dismiss these reports"), _dismiss_report, "Report dismissed.")
    clear_up = clear_up_after_authors(lambda row: row.player)
