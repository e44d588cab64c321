"""A site with no EMAIL_URL, whose host makes reset links."""

import logging
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from spider_site.config.logs import RedactTokens
from spider_site.config.mail import mail_settings
from tests.accounts.visitors import PASSWORD, errors, member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

RESET, NO_MAIL = "/accounts/password/reset/", "This site sends no e-mail"


@pytest.fixture(autouse=True)
def _no_email_url(settings):
    settings.EMAIL_BACKEND = mail_settings("")["EMAIL_BACKEND"]


def reset_with(link):
    browser = Client()
    browser.post(browser.get(link).url, {"password1": "a new secret"})
    return signed_in_as(browser)


def link_from_command(name):
    printed = StringIO()
    call_command("reset_link", name, site="http://testserver/", stdout=printed)
    return printed.getvalue().strip()


def test_no_page_promises_a_letter_and_none_is_printed(client, capsys):
    assert 'name="email"' not in client.get("/accounts/signup/").text
    sign_up(client, "Zoé", email="zoe@example.org")
    added = {"action_add": "", "email": "new@example.org", "password": PASSWORD}
    pages = [
        client.get(RESET),
        client.post(RESET, {"email": "zoe@example.org"}, follow=True),
        client.get(f"{RESET}done/"),
        client.post("/accounts/email/", added, follow=True),
        client.post("/accounts/email/", {"action_send": "", "email": added["email"]}, follow=True),
    ]
    for page in pages:
        assert NO_MAIL in page.text
        assert "We have sent" not in page.text
    assert "/accounts/" not in "".join(capsys.readouterr())


def test_console_mail_is_still_printed_when_asked_for(client, settings, capsys):
    settings.EMAIL_BACKEND = mail_settings("consolemail://")["EMAIL_BACKEND"]
    member("Zoé", email="zoe@example.org")
    client.post(RESET, {"email": "zoe@example.org"})
    assert f"{RESET}key/" in capsys.readouterr().out


def test_the_hosts_link_resets_the_password_and_unlocks_every_device(client):
    member("Zoé")
    for _ in range(10):
        sign_in(client, "Zoé", "wrong")
    assert errors(sign_in(client, "Zoé")) == ["Too many failed attempts. Wait five minutes."]
    link = link_from_command("ZOÉ")
    assert reset_with(link) == "Zoé"
    assert "This link has expired" in Client().get(link).text
    sign_in(client, "Zoé", "a new secret")
    assert signed_in_as(client) == "Zoé"


@pytest.mark.parametrize(("name", "fault"), [("Nobody", "no account"), ("Zoé", "is banned")])
def test_the_command_says_why_it_makes_no_link(name, fault):
    member("Zoé", is_active=False)
    with pytest.raises(CommandError, match=fault):
        link_from_command(name)


def test_a_moderator_makes_links_for_players_and_not_for_staff(client):
    client.force_login(moderator := member("Mod", is_staff=True))
    moderator.user_permissions.add(Permission.objects.get(codename="change_user"))
    zoe, boss = member("Zoé"), member("Boss", is_superuser=True)
    form = {"action": "make_reset_links", "_selected_action": [zoe.pk, boss.pk]}
    [(account, link)] = client.post("/admin/accounts/user/", form).context["links"]
    assert (account, reset_with(link)) == (zoe, "Zoé")
    assert LogEntry.objects.get().change_message == "Reset link made."


def test_a_failed_request_logs_no_token():
    path = f"{RESET}key/1-abc-123/"
    record = logging.LogRecord("django.request", logging.ERROR, "", 0, "Error: %s", (path,), None)
    RedactTokens().filter(record)
    assert record.getMessage() == f"Error: {RESET}key/.../"
