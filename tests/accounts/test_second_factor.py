import json
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from game.accounts.reset_links import reset_path
from tests.accounts.devices import (
    ENTER_CODE,
    TURN_ON,
    Passkey,
    app_code,
    confirm_password,
    turn_on_second_factor,
)
from tests.accounts.visitors import PASSWORD, errors, member, sign_in, signed_in_as

pytestmark = pytest.mark.django_db

PLAYERS = "/admin/accounts/user/"


@pytest.fixture
def mod(client):
    """A moderator with a second factor, signed in on `client`."""
    client.force_login(account := member("Maud", is_staff=True))
    account.secret, account.codes = turn_on_second_factor(client)
    return account


def with_code(code):
    sign_in(browser := Client(), "Maud")
    browser.post(ENTER_CODE, {"code": code})
    return signed_in_as(browser)


def test_the_way_into_the_admin_asks_for_the_code(mod):
    browser = Client()
    form, _ = browser.get("/admin/", follow=True).redirect_chain[-1]
    assert browser.post(form, {"login": "Maud", "password": PASSWORD}).url == ENTER_CODE
    browser.post("/admin/login/", {"username": "Maud", "password": PASSWORD})
    browser.post(ENTER_CODE, {"credential": "{}"})
    assert errors(browser.post(ENTER_CODE, {"code": "wrong"}))
    assert browser.get("/admin/").status_code == 302
    assert browser.post(ENTER_CODE, {"code": app_code(mod.secret)}).url == "/admin/"
    assert browser.get("/admin/").status_code == 200


def test_a_reset_link_changes_the_password_and_still_asks_for_the_code(mod):
    mod.refresh_from_db()
    browser = Client()
    form = browser.get(reset_path(mod)).url
    assert browser.post(form, {"password1": f"new {PASSWORD}"}).url == ENTER_CODE
    assert not signed_in_as(browser)
    browser.post(ENTER_CODE, {"code": app_code(mod.secret)})
    assert signed_in_as(browser) == "Maud"


def test_each_code_works_once(mod):
    assert len(mod.codes) == 10
    for code in (app_code(mod.secret), mod.codes[0]):
        assert (with_code(code), with_code(code)) == ("Maud", "")


def test_ten_wrong_codes_lock_the_step_even_after_the_password_is_given_again(mod):
    for _ in range(10):
        with_code("wrong")
    assert not with_code(mod.codes[0])


def test_new_recovery_codes_replace_the_old(client, mod):
    new = client.post("/accounts/recovery-codes/replace/", follow=True).context["unused_codes"]
    assert (with_code(mod.codes[0]), with_code(new[0])) == ("", "Maud")


def test_a_guests_games_move_only_once_the_code_is_right(mod):
    game = (browser := Client()).get("/play/").context["game"]
    sign_in(browser, "Maud")
    browser.post("/accounts/logout/")  # "Sign in another way"
    assert browser.get("/accounts/login/").status_code == 200
    assert browser.get("/play/").context["game"] == game
    sign_in(browser, "Maud")
    assert not mod.games.exists()
    browser.post(ENTER_CODE, {"code": mod.codes[0]})
    assert mod.games.get() == game


def test_a_passkey_needs_no_code(client, mod):
    (passkey := Passkey()).add(client)
    passkey.sign_in(phone := Client())
    assert signed_in_as(phone) == "Maud"
    assert with_code(mod.codes[0]) == "Maud"


def test_turning_it_off_takes_the_recovery_codes_too(client, mod):
    Passkey().add(client)
    client.post("/accounts/second-factor/off/")
    assert Authenticator.objects.get().type == "webauthn"
    assert sign_in(Client(), "Maud").url == "/"


@pytest.mark.parametrize(
    "page", ["second-factor/on", "second-factor/off", "recovery-codes", "recovery-codes/replace"]
)
def test_each_page_needs_the_password_and_is_of_no_use_to_a_player(client, page):
    client.force_login(member("Zoé"))
    assert client.get(f"/accounts/{page}/").url.startswith("/accounts/password/confirm/")
    confirm_password(client)
    assert client.get(f"/accounts/{page}/").url == "/accounts/security/"


def test_it_is_on_only_once_the_app_has_given_a_code(client):
    client.force_login(member("Maud", is_staff=True))
    confirm_password(client)
    secret = client.get(TURN_ON).context["form"].secret
    assert client.post(TURN_ON, {"code": "wrong"}).context["form"].secret == secret
    assert sign_in(Client(), "Maud").url == "/"


def test_codes_and_passkeys_work_under_another_secret_key(client, mod, settings):
    (passkey := Passkey()).add(client)
    settings.SECRET_KEY = "the key of the site that the back-up is restored to"
    assert with_code(app_code(mod.secret)) == with_code(mod.codes[0]) == "Maud"
    assert passkey.sign_in(Client()).url == "/"


def test_an_export_names_them_without_their_secrets_and_deletion_removes_them(client, mod):
    Passkey().add(client)
    listed = json.loads(client.post("/accounts/export/").content)["authenticators"]
    assert [(one.pop("kind"), one.pop("name")) for one in listed] == [
        ("totp", None),
        ("recovery_codes", None),
        ("webauthn", "My phone"),
    ]
    assert {key for one in listed for key in one} == {"created_at", "last_used_at"}
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Authenticator.objects.exists()


@pytest.mark.parametrize("superuser", [False, True])
def test_only_a_superuser_clears_a_lost_device_in_the_admin(client, mod, superuser):
    Passkey().add(client)
    mod.is_staff = False  # so that rank alone would not stop a moderator
    mod.save(update_fields=["is_staff"])
    helper = member("Boss", is_staff=True, is_superuser=superuser)
    helper.user_permissions.add(Permission.objects.get(codename="change_user"))
    client.force_login(helper)
    client.post(PLAYERS, {"action": "clear_factors", "_selected_action": mod.pk})
    assert Authenticator.objects.count() == (0 if superuser else 3)
    assert client.get("/admin/mfa/authenticator/").status_code == 404


def test_the_host_clears_a_lost_device_on_the_command_line(mod):
    for _ in range(2):
        call_command("clear_second_factor", "maud", stdout=(said := StringIO()))
        assert sign_in(Client(), "Maud").url == "/"
    assert "has no second factor" in said.getvalue()
    with pytest.raises(CommandError, match="no account is called"):
        call_command("clear_second_factor", "nobody")
