from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.invitations import inviting
from game.moderation.admin.lists import ModeratorPage
from game.site_settings.models import SiteSettings, new_token


class _Choices(forms.Form):
    keep_accounts = forms.BooleanField(
        label=_("When the site becomes private, let in the accounts that it already has"),
        help_text=_("Guests need the link, and keep their games when they open it."),
        required=False,
        initial=True,
    )
    replace_link = forms.BooleanField(
        label=_("Replace the invitation link"),
        help_text=_("The old link stops working. Those who have used it can still come."),
        required=False,
    )


class SiteSettingsForm(_Choices, forms.ModelForm):  # type: ignore[type-arg]
    pass


class SiteSettingsAdmin(ModeratorPage):
    form = SiteSettingsForm
    fieldsets = (
        (None, {"fields": ("name", "contact")}),
        (_("A notice across the top of every page"), {"fields": ("notice_en", "notice_fr")}),
        (_("Visitors"), {"fields": ("access", "keep_accounts", "link", "replace_link")}),
    )
    radio_fields = {"access": admin.VERTICAL}
    readonly_fields = ("link",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:site_settings_sitesettings_change", SiteSettings.stored().pk)

    def get_object(self, request: HttpRequest, *arguments: Any) -> Any:
        if site := super().get_object(request, *arguments):
            path = reverse("hosting:invitation", args=[site.invitation_token])
            site.invitation_link = request.build_absolute_uri(path)
        return site

    @admin.display(description=_("invitation link"))
    def link(self, site: Any) -> str:
        return format_html('<code id="invitation-link">{}</code>', site.invitation_link)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        if obj.private and "access" in form.changed_data and form.cleaned_data["keep_accounts"]:
            inviting.let_in_every_account()
        if form.cleaned_data["replace_link"]:
            obj.invitation_token = new_token()
        obj.save()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class HostPageAdmin(ModeratorPage):
    list_display = ("__str__", "slug")
