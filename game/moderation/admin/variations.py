from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.analysis.models import Variation
from game.moderation.admin.lists import column, player_link, row_action
from game.moderation.admin.reported import FlaggedList, clear_up_after_authors


def _settle(variation: Variation, **changes: str) -> None:
    Variation.objects.filter(pk=variation.pk).update(reported_at=None, **changes)


class ReportedNoteAdmin(FlaggedList):
    """It shows a variation's note and not its cards, which may be of a secret deal."""

    fields = list_display = ("reported_at", "note", "player")
    list_select_related = ("author",)
    ordering = ("-reported_at",)
    actions = ("erase", "keep", "clear_up")
    flagged = Variation

    def get_queryset(self, request: HttpRequest) -> QuerySet[Variation]:
        return super().get_queryset(request).exclude(reported_at=None)

    player = column(_("player"), lambda row: player_link(row.author))
    erase = row_action(_("Erase these notes"), lambda row: _settle(row, note=""), "Note erased.")
    keep = row_action(_("Dismiss these reports"), _settle, "Report dismissed.")
    clear_up = clear_up_after_authors(lambda row: row.author)
