"""What the moderators' lists share."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from game.accounts.models import User
from game.accounts.templatetags.players import player_name

Row = TypeVar("Row", bound=Model)

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class ActionList(_ModelAdmin):
    """A list whose rows change only by its actions. A row's own page has just `fields`."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)


def act_on(
    page: _ModelAdmin,
    request: HttpRequest,
    rows: Iterable[Row],
    deed: Callable[[Row], object],
    history: str,
) -> None:
    """Do the deed to each row, and note in its history who did."""
    chosen = list(rows)
    for row in chosen:
        page.log_change(request, row, history)
        deed(row)
    page.message_user(request, gettext("Done. Rows changed: %(count)s.") % {"count": len(chosen)})


def player_link(player: User | None) -> str:
    if player is None:
        return "—"
    address = reverse("admin:accounts_user_change", args=[player.pk])
    return format_html('<a href="{}">{}</a>', address, player_name(player))
