"""What the moderators' lists share."""

import json
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ActionForm
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User
from game.accounts.templatetags.players import name_even_if_banned
from game.moderation import flags
from game.notices.topics import Topic

Row = TypeVar("Row", bound=Model)
Action = Callable[[Any, HttpRequest, Any], HttpResponse | None]

FOR_GOOD = gettext_lazy("This cannot be undone.")

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class AskingActionForm(ActionForm):
    ask_first = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput, label="")


class ModeratorPage(_ModelAdmin):
    """The admin's log names rows by number: a name or chat line in it could never be erased."""

    action_form = AskingActionForm

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        return _log(request, obj, CHANGE, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[LogEntry]:
        return [_log(request, row, DELETION, "") for row in queryset]


class ActionList(ModeratorPage):
    """A list whose rows change only by its actions. A row's own page has just `fields`."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    topic: Topic | None = None  # under which moderators are told that it has rows waiting

    def waiting(self, request: HttpRequest) -> QuerySet[Any]:
        return self.get_queryset(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)


def _log(request: HttpRequest, row: Model, kind: int, message: Any) -> LogEntry:
    content_type = get_content_type_for_model(row)
    return LogEntry.objects.create(
        user_id=request.user.pk or 0,
        content_type=content_type,
        object_id=str(row.pk),
        object_repr=f"{content_type.model} {row.pk}",
        action_flag=kind,
        change_message=json.dumps(message) if isinstance(message, list) else message,
    )


def asks_first(warning: "StrOrPromise") -> Callable[[Action], Action]:
    """Makes an action that cannot be undone show a confirmation page before it runs."""

    def decorate(action: Action) -> Action:
        @wraps(action)
        def asking(page: _ModelAdmin, request: HttpRequest, rows: Any) -> HttpResponse | None:
            if "ask_first" not in request.POST:
                return action(page, request, rows)
            context = {
                **page.admin_site.each_context(request),
                "title": vars(action)["short_description"],
                "action": request.POST["action"],
                "warning": warning,
                "rows": rows,
            }
            return render(request, "moderation/confirm.html", context)

        return asking

    return decorate


def act_on(
    page: _ModelAdmin,
    request: HttpRequest,
    rows: Iterable[Row],
    change: Callable[[Row], object],
    history: str,
) -> None:
    """Apply the change to each row, and log which moderator did it."""
    chosen = list(rows)
    for row in chosen:
        page.log_change(request, row, history)
        change(row)
    flags.forget_settled()
    page.message_user(request, gettext("Done. Rows changed: %(count)s.") % {"count": len(chosen)})


def row_action(
    title: "StrOrPromise",
    change: Callable[[Any], object],
    history: str,
    warning: "StrOrPromise | None" = FOR_GOOD,
) -> Action:
    """An action that applies `change` to each chosen row. With a `warning`, it asks first."""

    @admin.action(description=title, permissions=["change"])
    def action(page: _ModelAdmin, request: HttpRequest, rows: Any) -> None:
        act_on(page, request, rows, change, history)

    return asks_first(warning)(action) if warning else action


def column(title: "StrOrPromise", cell: Callable[[Any], object]) -> Callable[..., object]:
    return admin.display(description=title)(lambda page, row: cell(row))


def player_link(player: User | None) -> str:
    if player is None:
        return "—"
    address = reverse("admin:accounts_user_change", args=[player.pk])
    return format_html('<a href="{}">{}</a>', address, name_even_if_banned(player))
