import pytest
from django.test import Client

from game.accounts.models import User
from tests.accounts.visitors import PASSWORD, errors, link_in, member, sign_up, signed_in_as
from tools.harness.site import free_port

pytestmark = pytest.mark.django_db


def ask_for_reset(client, address):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True)


def change_address(client, address, password=PASSWORD):
    form = {"action_add": "", "email": address, "password": password}
    return client.post("/accounts/email/", form, follow=True)


def test_a_reset_link_sets_a_password_signs_in_and_works_once(client, mailoutbox):
    member("Zoé", email="zoe@example.org")
    ask_for_reset(client, "ZOE@example.org")
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, {"password1": "a new secret"})
    assert signed_in_as(client) == "Zoé"
    assert User.objects.get().check_password("a new secret")
    assert "This link has expired" in Client().get(link, follow=True).text


def test_a_reset_does_not_tell_who_has_an_account(client, mailoutbox):
    member("Zoé", email="zoe@example.org")
    unknown = ask_for_reset(client, "nobody@example.org")
    assert not mailoutbox
    assert ask_for_reset(client, "zoe@example.org").text == unknown.text


def test_mail_is_in_the_readers_language_with_the_link_in_both_parts(mailoutbox):
    member("Zoé", email="zoe@example.org")
    ask_for_reset(Client(headers={"accept-language": "fr"}), "zoe@example.org")
    (mail,) = mailoutbox
    assert mail.subject == "Réinitialisez votre mot de passe Spider"
    assert mail.body.startswith("Bonjour Zoé,")
    assert link_in(mail) in mail.alternatives[0].content


def test_a_new_address_needs_the_password_and_takes_over_once_confirmed(client, mailoutbox):
    sign_up(client, "Zoé", email="old@example.org")
    client.post(link_in(mailoutbox[0]))
    assert errors(change_address(client, "new@example.org", "wrong"))
    change_address(client, "new@example.org")
    assert User.objects.get().email == "old@example.org"
    assert mailoutbox[1].to == ["new@example.org"]
    assert "Use new@example.org" in client.get(link_in(mailoutbox[1])).text
    assert "old@example.org" not in client.post(link_in(mailoutbox[1]), follow=True).text
    assert User.objects.get().email == "new@example.org"


def test_an_address_can_be_removed(client):
    sign_up(client, "Zoé", email="zoe@example.org")
    client.post("/accounts/email/", {"action_remove": "", "email": "zoe@example.org"}, follow=True)
    assert User.objects.get().email == ""


def test_a_mail_server_that_is_down_breaks_no_page(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    sign_up(client, "Zoé", email="zoe@example.org")
    assert signed_in_as(client) == "Zoé"
    assert ask_for_reset(client, "zoe@example.org").status_code == 200
    assert "could not send" in change_address(client, "new@example.org").text


@pytest.mark.parametrize(
    "path", ["password/reset/key/1-x", f"password/reset/key/{'z' * 13}-x", "confirm-email/a:b:c"]
)
def test_a_mangled_link_offers_a_new_one(client, path):
    assert "Ask for a new link" in client.get(f"/accounts/{path}/").text
