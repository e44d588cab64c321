from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game.accounts import nicknames
from game.accounts.models import NicknameReport
from game.moderation.admin.lists import column, player_link, row_action
from game.moderation.admin.reported import FlaggedList, clear_up_after_authors
from game.moderation.models import ReportedNickname

Reports = QuerySet[ReportedNickname]


class ReportedNicknameAdmin(FlaggedList):
    fields = list_display = ("reported_at", "words", "guest")
    list_select_related = ("player",)
    ordering = ("-reported_at",)
    actions = ("erase", "keep", "clear_up")
    flagged = NicknameReport

    words = column(_("nickname"), lambda row: row.nickname)
    guest = column(_("player"), lambda row: player_link(row.player))
    erase = row_action(
        _("Erase these guests' nicknames"), lambda row: nicknames.erase(row.player), "Erased."
    )
    keep = row_action(_("Dismiss these reports"), ReportedNickname.delete, "Report dismissed.")
    clear_up = clear_up_after_authors(lambda row: row.player)
