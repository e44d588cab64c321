"""The routes of allauth that we use. It finds them by name, so they have no namespace."""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from game.accounts import device_views, forms, reauthentication, token_views, views
from game.accounts.ended_sessions import signed_out
from game.accounts.socket_revocation import renews_session

_login = allauth.LoginView.as_view(form_class=forms.LoginForm)
_change = allauth.PasswordChangeView.as_view(form_class=forms.PasswordChangeForm)
_request_reset = views.needs_mail(
    allauth.PasswordResetView.as_view(form_class=forms.ResetRequestForm)
)
_reset = allauth.PasswordResetFromKeyView.as_view(form_class=forms.ResetForm)

urlpatterns = [
    path("accounts/", views.overview, name="account"),
    path("accounts/signup/", renews_session(views.SignupView.as_view()), name="account_signup"),
    path("accounts/login/", renews_session(_login), name="account_login"),
    path("accounts/", include("game.accounts.mfa.urls")),
    path("accounts/password/confirm/", reauthentication.confirm, name="account_reauthenticate"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signed-out/", signed_out, name="account_signed_out"),
    path("accounts/device-code/", device_views.show_code, name="account_device_code"),
    path("accounts/continue/", renews_session(device_views.enter_code), name="account_continue"),
    path("accounts/tokens/", token_views.tokens_page, name="account_tokens"),
    path("accounts/tokens/<int:token_pk>/revoke/", token_views.revoke, name="account_revoke_token"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/email/", views.EmailView.as_view(), name="account_email"),
    path(
        "accounts/email/<int:address_pk>/remove/",
        views.confirm_address_removal,
        name="account_remove_email",
    ),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("accounts/password/change/", renews_session(_change), name="account_change_password"),
    path("accounts/password/reset/", _request_reset, name="account_reset_password"),
    # Where allauth sends an account that was made without a password.
    path("accounts/password/reset/", _request_reset, name="account_set_password"),
    path(
        "accounts/password/reset/done/",
        views.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        renews_session(_reset),
        name="account_reset_password_from_key",
    ),
]
