"""A private site shows those who were not invited only the ways to come in."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from game.accounts import tokens
from game.api.problems import ApiError
from game.invitations.inviting import may_come
from game.play.access import viewer_of
from game.protocol.errors import ErrorCode, Refused
from game.site_settings.current import current_site, host_pages, is_known_public

# By the route's name. Any route that is not listed is closed, new ones included.
OPEN_TO_ALL = {
    *("hosting:set_up", "hosting:invitation", "hosting:about", "hosting:privacy"),
    *("account_login", "account_logout", "account_signed_out", "account_inactive"),
    *("mfa_login_webauthn", "mfa_authenticate"),
    *("account_continue", "account_confirm_email", "account_reset_password"),
    *("account_reset_password_done", "account_reset_password_from_key"),
    # Whoever came while the site was open can still take their data, or delete it.
    *("account", "privacy:export", "privacy:delete", "notices:stop"),
    # These hold nothing of any player.
    *("catalogue", "manifest", "robots", "favicon", "service_worker", "offline"),
}


class PrivateSiteMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        if not current_site().private:
            return None
        route = request.resolver_match.view_name if request.resolver_match else ""
        if request.path.startswith("/api/"):
            # A browser asks with OPTIONS before it sends a token.
            if request.method == "OPTIONS" or may_come(_caller(request)):
                return None
            return ApiError.of(Refused(ErrorCode.FORBIDDEN, "this site is private")).response()
        if route in OPEN_TO_ALL or _is_invited(request):
            return None
        response = render(request, "hosting/private.html", status=403)
        add_never_cache_headers(response)
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not is_known_public():
            response["X-Robots-Tag"] = "noindex"
            patch_cache_control(response, private=True)  # or a shared cache could pass it on
        return response


def _caller(request: HttpRequest) -> int | None:
    secret = tokens.bearer(request.headers.get("Authorization", ""))
    if secret is None:
        return viewer_of(request)
    token = tokens.use(secret)
    return token.account_id if token else None


def _is_invited(request: HttpRequest) -> bool:
    known = vars(request)
    if "is_invited" not in known:
        known["is_invited"] = hasattr(request, "user") and may_come(viewer_of(request))
    return bool(known["is_invited"])


def host_context(request: HttpRequest) -> dict[str, object]:
    """`host` has the host's own words, unless the visitor may not come. It is read when used."""

    def words() -> dict[str, object]:
        site = current_site()
        if site.private and not _is_invited(request):
            return {"shut_out": True}
        return {"notice": site.notice, "contact": site.contact, "pages": host_pages()}

    return {"host": SimpleLazyObject(words)}
