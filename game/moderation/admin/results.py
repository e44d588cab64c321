from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy

from game.accounts.names import name_key
from game.leaderboards import upkeep
from game.moderation.admin.lists import ActionList, act_on, player_link
from game.moderation.models import FastGame
from game.moderation.sanctions import set_voided
from game.play.models import Game, Result


def _game_link(game: Game) -> str:
    """To the site's own page, where a moderator sees no more than anyone else."""
    return format_html('<a href="{}replay/">{}</a>', game.get_absolute_url(), game.public_id)


class ResultAdmin(ActionList):
    fields = list_display = (
        *("pk", "replay", "player", "suits", "won", "ranked"),
        *("time_ms", "moves", "score", "voided"),
    )
    list_select_related = ("game__player", "game__deal")
    list_filter = ("voided", "won", "ranked", "game__mode")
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
        return _game_link(result.game)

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


class FastGameAdmin(ActionList):
    fields = list_display = (
        *("flagged_at", "replay", "player", "moves", "time_ms", "reviewed", "voided"),
    )
    list_select_related = ("result__game__player",)
    list_filter = ("reviewed",)
    ordering = ("reviewed", "-flagged_at")
    actions = ("void", "clear")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        upkeep.catch_up()  # which is when a game's pace is looked at
        return super().changelist_view(request, extra_context)

    @admin.display(description=gettext_lazy("game"))
    def replay(self, flag: FastGame) -> str:
        return _game_link(flag.result.game)

    @admin.display(description=gettext_lazy("player"))
    def player(self, flag: FastGame) -> str:
        return player_link(flag.result.game.player)

    @admin.display(description=gettext_lazy("voided"), boolean=True)
    def voided(self, flag: FastGame) -> bool:
        return flag.result.voided

    @admin.action(description=gettext_lazy("Void these results"), permissions=["change"])
    def void(self, request: HttpRequest, flags: QuerySet[FastGame]) -> None:
        act_on(self, request, flags, lambda flag: _review(flag, voided=True), "Voided.")

    @admin.action(description=gettext_lazy("Let these results stand"), permissions=["change"])
    def clear(self, request: HttpRequest, flags: QuerySet[FastGame]) -> None:
        act_on(self, request, flags, lambda flag: _review(flag, voided=False), "Left to stand.")


def _review(flag: FastGame, *, voided: bool) -> None:
    if flag.result.voided != voided:
        set_voided(flag.result, voided)
    flag.reviewed = True
    flag.save(update_fields=["reviewed"])
