from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, gettext_lazy

from game.accounts.mfa import authenticators
from game.accounts.models import User
from game.accounts.names import name_key
from game.accounts.reset_links import reset_path
from game.accounts.templatetags.players import name_even_if_banned
from game.moderation.admin.lists import ModeratorPage, act_on, asks_first
from game.moderation.admin.ranks import is_superuser, outranks, within_reach
from game.moderation.admin.reported import MayMute, clear_up_action
from game.moderation.mutes import set_muted
from game.moderation.voids_and_bans import set_banned
from game.privacy.deletion import DELETED_MODERATOR, delete_account, delete_imports

_POWERS = ("is_staff", "is_superuser", "groups")
_BAN_WARNING = gettext_lazy(
    "They forfeit their running races and leave their clubs. Lifting the ban gives neither back."
)
_FACTORS_WARNING = gettext_lazy(
    "Their password alone will sign them in. First make sure that it is really they who ask."
)


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta(UserChangeForm.Meta):
        help_texts = {"username": gettext_lazy("Type a new name to rename this account.")}

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        if typed == self.instance.username:
            return typed
        same_key = name_key(typed) == self.instance.name_key
        return str(get_adapter().clean_username(typed, shallow=same_key))


class PlayerAdmin(MayMute, ModeratorPage, UserAdmin):  # type: ignore[type-arg]
    """Only a superuser may touch a member of staff, or make one."""

    form = PlayerForm
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "banned", "muted", "date_joined")}),
        (gettext_lazy("Staff"), {"fields": _POWERS}),
    )
    list_display = ("name", "date_joined", "last_login", "banned", "muted", "is_staff")
    list_filter = ("is_guest", "is_active", "is_muted", "is_staff")
    search_fields = ("name_key", "email")
    ordering = ("-pk",)
    show_full_result_count = False
    actions = ("make_reset_links", "mute", "clear_up", "unmute", "ban", "unban", "clear_factors")

    @admin.display(description=gettext_lazy("Name"), ordering="name_key")
    def name(self, player: User) -> str:
        return name_even_if_banned(player)

    @admin.display(description=gettext_lazy("banned"))
    def banned(self, player: User) -> str:
        return "—" if player.is_active else str(gettext_lazy("banned"))

    @admin.display(description=gettext_lazy("muted"))
    def muted(self, player: User) -> str:
        return gettext("muted") if player.is_muted else "—"

    @admin.action(description=gettext_lazy("Mute these players"), permissions=["change"])
    def mute(self, request: HttpRequest, players: QuerySet[User]) -> None:
        chosen = within_reach(request, dict.fromkeys(one.successor or one for one in players))
        act_on(self, request, chosen, lambda player: set_muted(player, True), "Muted.")

    @admin.action(description=gettext_lazy("Lift these mutes"), permissions=["change"])
    def unmute(self, request: HttpRequest, players: QuerySet[User]) -> None:
        chosen = within_reach(request, players.filter(is_muted=True))
        act_on(self, request, chosen, lambda player: set_muted(player, False), "Mute lifted.")

    clear_up = clear_up_action(
        gettext_lazy("Mute these players, and clear up after them"), lambda player: player
    )

    @asks_first(_FACTORS_WARNING)
    @admin.action(
        description=gettext_lazy("Remove their second factors and passkeys"),
        permissions=["superuser"],
    )
    def clear_factors(self, request: HttpRequest, players: QuerySet[User]) -> None:
        chosen = within_reach(request, players.filter(authenticator__isnull=False).distinct())
        act_on(self, request, chosen, authenticators.clear, "Second factor and passkeys removed.")

    @asks_first(_BAN_WARNING)
    @admin.action(description=gettext_lazy("Ban these players"), permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        chosen = within_reach(request, players.filter(is_active=True))
        act_on(self, request, chosen, lambda player: set_banned(player, True), "Banned.")

    @admin.action(description=gettext_lazy("Lift these bans"), permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        chosen = within_reach(request, players.filter(is_active=False))
        act_on(self, request, chosen, lambda player: set_banned(player, False), "Ban lifted.")

    @admin.action(description=gettext_lazy("Make password-reset links"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, players: QuerySet[User]) -> HttpResponse:
        accounts = within_reach(request, players.filter(is_active=True, is_guest=False))
        for account in accounts:
            self.log_change(request, account, "Reset link made.")
        context = {
            **self.admin_site.each_context(request),
            "title": gettext("Password-reset links"),
            "links": [(one, request.build_absolute_uri(reset_path(one))) for one in accounts],
        }
        return render(request, "moderation/reset_links.html", context)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(name_key__startswith=DELETED_MODERATOR)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["email", "banned", "muted", "date_joined"]
        if obj and obj.is_guest:
            return [*fixed, "username", *_POWERS]
        return fixed if is_superuser(request) else [*fixed, *_POWERS]

    def has_superuser_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return outranks(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """One at a time, from the account's own page."""
        return bool(obj) and outranks(request, obj) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would ask for the right to delete each row that goes with the account."""
        return [str(player) for player in objs], {}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Imports go first, since Django holds the write lock for the whole of its deletion."""
        player = self.get_object(request, object_id) if request.POST else None
        if player and self.has_delete_permission(request, player):
            delete_imports(player)
        return super().delete_view(request, object_id, extra_context)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)
