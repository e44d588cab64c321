from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game.accounts import nicknames
from game.moderation.admin.lists import ActionList, column, player_link, row_action
from game.moderation.models import ReportedNickname
from game.notices.topics import Topic

Reports = QuerySet[ReportedNickname]


class ReportedNicknameAdmin(ActionList):
    fields = list_display = ("reported_at", "words", "guest")
    list_select_related = ("player",)
    ordering = ("-reported_at",)
    actions = ("erase", "keep")
    topic = Topic.REPORTS

    words = column(_("nickname"), lambda row: row.nickname)
    guest = column(_("player"), lambda row: player_link(row.player))
    erase = row_action(
        _("Erase these guests' nicknames"), lambda row: nicknames.erase(row.player), "Erased."
    )
    keep = row_action(_("Dismiss these reports"), ReportedNickname.delete, "Report dismissed.")
