"""What the lists of reported things share: who reported a row, and clearing up after its author."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from game.accounts.models import User
from game.accounts.templatetags.players import name_even_if_banned
from game.moderation import flags
from game.moderation.admin.lists import Action, ActionList, act_on, asks_first, column
from game.moderation.admin.ranks import within_reach
from game.moderation.mutes import clear_up_after
from game.notices.topics import Topic

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_WARNING = _(
    "The players are muted. Their chat, nicknames, notes, pinned messages and reports are erased,"
    " as are the names of their clubs, arenas and matches. Their open rooms are closed. Only the"
    " mute can be undone."
)


def clear_up_action(title: "StrOrPromise", player_of: Callable[[Any], User | None]) -> Action:
    """It needs the permission to change users, whichever list it is in."""

    @admin.action(description=title, permissions=["mute"])
    def action(page: Any, request: HttpRequest, rows: Any) -> None:
        # A reported guest may have signed up since.
        players = dict.fromkeys(one.successor or one for one in map(player_of, rows) if one)
        act_on(page, request, within_reach(request, players), clear_up_after, "Cleared up after.")

    return asks_first(_WARNING)(action)


def clear_up_after_authors(author_of: Callable[[Any], User | None]) -> Action:
    return clear_up_action(_("Mute the authors, and clear up after them"), author_of)


class MayMute:
    def has_mute_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_user")


def reporter_links(reporters: Iterable[User]) -> str:
    """Each leads to that player's row, where the actions are."""
    rows = reverse("admin:accounts_user_changelist")
    links = ((rows, one.pk, name_even_if_banned(one)) for one in reporters)
    return format_html_join(", ", '<a href="{}?id={}">{}</a>', links) or "—"


class FlaggedList(MayMute, ActionList):
    """Its rows' reporters are in `Flag`."""

    topic = Topic.REPORTS
    flagged: type[Model]  # the model that `Flag` names
    flagged_key = "pk"  # the attribute of a row that has the key in that model

    def get_list_display(self, request: HttpRequest) -> Any:
        return (*super().get_list_display(request), "reported_by")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        keys = {row: getattr(row, self.flagged_key) for row in listing.result_list}
        reporters = flags.reporters_of(self.flagged, list(keys.values()))
        for row, key in keys.items():
            row.reporters = reporters.get(key, ())
        return listing

    reported_by = column(_("reported by"), lambda row: reporter_links(row.reporters))
