"""Passkeys with Chromium's virtual authenticator, and the second factor's pages on a phone."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.accounts.devices import app_code
from tests.accounts.visitors import PASSWORD, member
from tests.support.accessibility import serious_violations
from tests.support.clipping import clipped
from tools.harness.chromium import UNTRUSTED_HOST

PHONE = {"viewport": {"width": 360, "height": 640}}
DEVICE = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def new_member(**fields):
    return member(f"Zoé{secrets.token_hex(3)}", **fields)


def type_password(page):
    page.get_by_label("password").fill(PASSWORD)
    page.keyboard.press("Enter")


def sign_in(page, account):
    page.get_by_label("Name").fill(account.username)
    type_password(page)


def check(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert serious_violations(page) == []
    assert clipped(page) == []


def test_a_player_adds_a_passkey_and_signs_in_with_it_by_keyboard(site, visit):
    zoe = new_member()
    page = visit(site, "/accounts/security/", base_url=f"http://localhost:{site.port}", **PHONE)
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": DEVICE})
    use_passkey = page.get_by_role("button", name="Use a passkey")
    use_passkey.press("Enter")
    expect(page.get_by_text("Your device gave no passkey")).to_be_visible()

    sign_in(page, zoe)
    page.get_by_role("link", name="Add a passkey").press("Enter")
    type_password(page)
    check(page, "Add a passkey")
    page.get_by_label("A name for it").fill("<b>" + "W" * 37)
    page.keyboard.press("Enter")
    expect(page.locator(".passkey strong")).to_have_text("<b>" + "W" * 37)
    check(page, "Passkeys")
    page.get_by_role("link", name="Add a passkey").press("Enter")
    page.get_by_role("button", name="Create the passkey").press("Enter")
    expect(page.get_by_text("This device already has a passkey")).to_be_visible()

    page.context.clear_cookies()
    page.goto("/accounts/security/")
    use_passkey.press("Enter")
    expect(page.get_by_text("Last used on")).to_be_visible()
    expect(page.locator(".nav-account")).to_have_text(zoe.username)


@pytest.mark.parametrize(
    ("host", "reason"), [("127.0.0.1", "by its IP address"), (UNTRUSTED_HOST, "by plain HTTP")]
)
def test_a_site_on_which_passkeys_cannot_work_says_why(new_site, visit, host, reason):
    site = new_site(SPIDER_ALLOWED_HOSTS=f"127.0.0.1,{UNTRUSTED_HOST}")
    page = visit(site, "/accounts/security/", base_url=f"http://{host}:{site.port}")
    page.get_by_role("button", name="Use a passkey").click()
    expect(page.get_by_text(reason)).to_be_visible()
    sign_in(page, new_member())
    expect(page.get_by_role("heading", level=1)).to_have_text("Passkeys")
    expect(page.get_by_text(reason)).to_be_visible()
    expect(page.get_by_role("link", name="Add a passkey")).to_be_hidden()


def test_a_moderator_adds_a_second_factor_and_enters_the_admin_with_a_recovery_code(site, visit):
    maud = new_member(is_staff=True)
    page = visit(site, "/accounts/security/", maud, **PHONE)
    page.get_by_role("link", name="Add a second factor").click()
    type_password(page)
    check(page, "Add a second factor")
    assert page.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => true)")
    secret = page.get_by_label("Or paste this key").input_value()
    page.get_by_label("Code from the app").fill(app_code(secret))
    page.keyboard.press("Enter")
    check(page, "Recovery codes")
    codes = page.get_by_label("Codes that you have not used").input_value().split()

    page.context.clear_cookies()
    page.goto("/admin/")
    sign_in(page, maud)
    check(page, "Enter your code")
    page.get_by_label("Code from the app").fill(codes[-1])
    page.keyboard.press("Enter")
    expect(page).to_have_url("/admin/")
