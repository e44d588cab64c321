"""allauth finds these routes by name, so they have no namespace."""

from django.urls import path

from game.accounts.mfa import passkey_views as passkeys
from game.accounts.mfa import second_factor_views as second_factor
from game.accounts.socket_revocation import renews_session

urlpatterns = [
    path("login/passkey/", renews_session(passkeys.LoginView.as_view()), name="mfa_login_webauthn"),
    path("login/code/", renews_session(second_factor.ask_for_code), name="mfa_authenticate"),
    path("security/", passkeys.index, name="mfa_index"),
    path("passkeys/add/", passkeys.add, name="mfa_add_webauthn"),
    path("passkeys/<int:passkey_pk>/remove/", passkeys.remove, name="mfa_remove_webauthn"),
    path("second-factor/on/", second_factor.turn_on, name="mfa_activate_totp"),
    path("second-factor/off/", second_factor.turn_off, name="mfa_deactivate_totp"),
    path("recovery-codes/", second_factor.recovery_codes, name="mfa_view_recovery_codes"),
    path(
        "recovery-codes/replace/",
        second_factor.replace_recovery_codes,
        name="mfa_generate_recovery_codes",
    ),
]
