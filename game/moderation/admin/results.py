from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.accounts.names import name_key
from game.moderation.admin.fair_play import evidence_link
from game.moderation.admin.lists import ActionList, column, player_link, row_action
from game.moderation.voids_and_bans import set_voided
from game.play.models import Result


class ResultAdmin(ActionList):
    fields = list_display = (
        *("pk", "replay", "player", "suits", "won", "ranked"),
        *("time_ms", "moves", "score", "held", "voided"),
    )
    list_select_related = ("game__player", "game__deal")
    list_filter = ("held", "voided", "won", "ranked", "game__mode")
    search_fields = ("game__public_id", "game__player__name_key")
    search_help_text = _("A game’s id, or a player’s whole name.")
    ordering = ("-pk",)
    actions = ("void", "restore")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        if term := search_term.strip():
            by_name = Q(game__player__name_key=name_key(term))
            queryset = queryset.filter(by_name | Q(game__public_id=term))
        return queryset, False

    replay = column(_("game"), lambda row: evidence_link(row.game))
    player = column(_("player"), lambda row: player_link(row.game.player))
    suits = column(_("suits"), lambda row: row.game.deal.suits)
    void = row_action(
        _("Void these results"), lambda row: set_voided(row, True), "Voided.", warning=None
    )
    restore = row_action(
        _("Restore these results"), lambda row: set_voided(row, False), "Restored.", warning=None
    )
