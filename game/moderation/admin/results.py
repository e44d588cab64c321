from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from game.accounts.names import name_key
from game.moderation.admin.fair_play import evidence_link
from game.moderation.admin.lists import ActionList, act_on, player_link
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
    search_help_text = gettext_lazy("A game’s id, or a player’s whole name.")
    ordering = ("-pk",)
    actions = ("void", "restore")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        if term := search_term.strip():
            by_name = Q(game__player__name_key=name_key(term))
            queryset = queryset.filter(by_name | Q(game__public_id=term))
        return queryset, False

    @admin.display(description=gettext_lazy("game"))
    def replay(self, result: Result) -> str:
        return evidence_link(result.game)

    @admin.display(description=gettext_lazy("player"))
    def player(self, result: Result) -> str:
        return player_link(result.game.player)

    @admin.display(description=gettext_lazy("suits"))
    def suits(self, result: Result) -> int:
        return result.game.deal.suits

    @admin.action(description=gettext_lazy("Void these results"), permissions=["change"])
    def void(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        act_on(self, request, results, lambda result: set_voided(result, True), "Voided.")

    @admin.action(description=gettext_lazy("Restore these results"), permissions=["change"])
    def restore(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        act_on(self, request, results, lambda result: set_voided(result, False), "Restored.")
