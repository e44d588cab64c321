import pytest
from django.core.cache import cache
from django.test import Client

from game.accounts.models import User
from tests.accounts.visitors import (
    PASSWORD,
    errors,
    link_in,
    member,
    sign_in,
    sign_up,
    signed_in_as,
)
from tools.harness.processes import free_port

pytestmark = pytest.mark.django_db


def ask_for_reset(client, address):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True)


def change_address(client, address, password=PASSWORD):
    form = {"action_add": "", "email": address, "password": password}
    return client.post("/accounts/email/", form, follow=True)


def send_again(client, address):
    return client.post("/accounts/email/", {"action_send": "", "email": address}, follow=True).text


def remove_address(client, address):
    client.post("/accounts/email/", {"action_remove": "", "email": address})


def is_dead(link):
    return "This link has expired" in Client().get(link, follow=True).text


@pytest.fixture
def zoe(client, mailoutbox):
    """Her browser. She has confirmed zoe@example.org."""
    sign_up(client, "Zoé", email="zoe@example.org")
    client.post(link_in(mailoutbox.pop()), follow=True)
    return client


def test_a_reset_link_sets_a_password_signs_in_and_works_once(client, mailoutbox):
    member("Zoé", email="zoe@example.org")
    ask_for_reset(client, "ZOE@example.org")
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, {"password1": "a new secret"})
    assert signed_in_as(client) == "Zoé"
    assert User.objects.get().check_password("a new secret")
    assert is_dead(link)


def test_a_reset_does_not_tell_who_has_an_account(client, mailoutbox):
    member("Zoé", email="zoe@example.org")
    unknown = ask_for_reset(client, "nobody@example.org")
    assert not mailoutbox
    assert ask_for_reset(client, "zoe@example.org").text == unknown.text


def test_mail_is_in_the_readers_language_with_the_link_in_both_parts(mailoutbox):
    member("Zoé", email="zoe@example.org")
    ask_for_reset(Client(headers={"accept-language": "fr"}), "zoe@example.org")
    (mail,) = mailoutbox
    assert mail.subject == "Réinitialisez votre mot de passe sur Spider"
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
    remove_address(client, "zoe@example.org")
    assert User.objects.get().email == ""


def test_a_mail_server_that_is_down_breaks_no_page(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    sign_up(client, "Zoé", email="zoe@example.org")
    assert signed_in_as(client) == "Zoé"
    assert ask_for_reset(client, "zoe@example.org").status_code == 200
    assert "could not send" in change_address(client, "new@example.org").text
    for _ in range(4):
        assert "could not send" in send_again(client, "new@example.org")


@pytest.mark.parametrize(
    "path", ["password/reset/key/1-x", f"password/reset/key/{'z' * 13}-x", "confirm-email/a:b:c"]
)
def test_a_mangled_link_offers_a_new_one(client, path):
    assert "Ask for a new link" in client.get(f"/accounts/{path}/").text


def test_a_mistyped_new_address_gets_no_reset_link(zoe, mailoutbox):
    change_address(zoe, "zeo@example.org")
    mailoutbox.clear()
    for address in ("zeo@example.org", "zoe@example.org"):
        ask_for_reset(Client(), address)
    assert [mail.to for mail in mailoutbox] == [["zoe@example.org"]]


@pytest.mark.parametrize("has_an_account", [False, True])
def test_a_stranger_cannot_confirm_a_mistyped_new_address(zoe, mailoutbox, has_an_account):
    stranger = Client()
    if has_an_account:
        stranger.force_login(member("Noël"))
    change_address(zoe, "zeo@example.org")
    page = stranger.post(link_in(mailoutbox[0]), follow=True)
    assert "Sign in to confirm your new address." in page.text
    assert User.objects.get(username="Zoé").email == "zoe@example.org"


def test_a_new_address_is_confirmed_on_another_device_after_signing_in(zoe, mailoutbox):
    change_address(zoe, "new@example.org")
    link, phone = link_in(mailoutbox[0]), Client()
    back = phone.post(phone.post(link).url, {"login": "Zoé", "password": PASSWORD})
    assert back.url == link
    phone.post(link)
    assert User.objects.get().email == "new@example.org"
    assert "has been used already" in phone.post(link).text


def test_an_accounts_only_address_gets_a_reset_link_unconfirmed(client, mailoutbox):
    member("Zoé", email="Zoe@example.org")
    ask_for_reset(Client(), "zoe@example.org")
    assert not is_dead(link_in(mailoutbox.pop()))
    sign_in(client, "Zoé")
    change_address(client, "new@example.org")
    assert "you cannot reset" not in client.get("/accounts/").text
    mailoutbox.clear()
    for address in ("zoe@example.org", "new@example.org"):
        ask_for_reset(Client(), address)
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


@pytest.mark.parametrize("leave", [remove_address, lambda zoe, _: change_address(zoe, "b@b.org")])
def test_links_already_sent_die_with_their_address(client, mailoutbox, leave):
    sign_up(client, "Zoé", email="zeo@example.org")
    ask_for_reset(Client(), "zeo@example.org")
    links = [link_in(mail) for mail in mailoutbox]
    assert [is_dead(link) for link in links] == [False, False]
    leave(client, "zeo@example.org")
    assert [is_dead(link) for link in links] == [True, True]


def test_a_reset_link_dies_when_a_new_address_takes_over(zoe, mailoutbox):
    change_address(zoe, "new@example.org")
    ask_for_reset(Client(), "zoe@example.org")
    confirmation, reset = map(link_in, mailoutbox)
    zoe.post(confirmation)
    assert is_dead(reset)
    change_address(zoe, "zoe@example.org")
    assert is_dead(reset)


def test_a_second_account_at_one_address_is_told_to_confirm_it_and_can_then_reset(zoe, mailoutbox):
    def letters():
        return {mail.body.split(",")[0]: link_in(mail).split("/")[2] for mail in mailoutbox}

    sign_up(Client(), "Noël", email="zoe@example.org")
    assert "Another account uses it already" in mailoutbox.pop().body
    ask_for_reset(Client(), "zoe@example.org")
    assert letters() == {"Hello Noël": "confirm-email", "Hello Zoé": "password"}
    Client().post(link_in(mailoutbox[0]))
    mailoutbox.clear()
    ask_for_reset(Client(), "zoe@example.org")
    assert letters() == {"Hello Noël": "password", "Hello Zoé": "password"}


def test_many_accounts_cannot_flood_one_mailbox(mailoutbox):
    for number in range(5):
        sign_up(Client(), f"pest{number}", email="zoe@example.org")
    assert len(mailoutbox) == 3


def test_sending_the_link_again_says_that_it_went_or_when_to_try(client, mailoutbox):
    sign_up(client, "Zoé", email="zoe@example.org")
    cache.clear()  # three minutes pass
    assert "We have sent you a link" in send_again(client, "zoe@example.org")
    assert "ask for another in three minutes" in send_again(client, "zoe@example.org")
    assert len(mailoutbox) == 2


def test_an_address_removed_and_given_again_gets_a_link_that_works(client, mailoutbox):
    sign_up(client, "Zoé", email="zoe@example.org")
    remove_address(client, "zoe@example.org")
    change_address(client, "zoe@example.org")
    assert [is_dead(link_in(mail)) for mail in mailoutbox] == [True, False]


def test_removing_an_address_asks_first(zoe):
    address = User.objects.get().emailaddress_set.get()
    question = f"/accounts/email/{address.pk}/remove/"
    listing = zoe.get("/accounts/email/").text
    assert question in listing
    assert "action_remove" not in listing
    asked = zoe.get(question).text
    assert "you cannot reset a forgotten password" in asked
    assert 'name="action_remove"' in asked
    stranger = Client()
    stranger.force_login(member("Noël"))
    assert stranger.get(question).status_code == 404
