import json

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client
from fido2.utils import websafe_decode, websafe_encode

from game.accounts.mfa.authenticators import MAX_PASSKEYS, passkeys_of
from game.accounts.models import User
from tests.accounts.devices import ADD, SIGN_IN, Passkey, confirm_password
from tests.accounts.visitors import PASSWORD, member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe(client):
    client.force_login(account := member("Zoé"))
    return account


@pytest.fixture
def passkey(client, zoe):
    key = Passkey()
    assert "The passkey has been added." in key.add(client).text
    return key


def test_a_passkey_signs_in_by_itself_and_so_does_the_password(passkey):
    assert passkey.sign_in(phone := Client(), next="/clubs/").url == "/clubs/"
    assert sign_in(laptop := Client(), "Zoé").url == "/"
    assert signed_in_as(phone) == signed_in_as(laptop) == "Zoé"
    assert Authenticator.objects.get().type == "webauthn"  # and no recovery codes


def test_the_browser_is_asked_for_a_key_that_can_sign_in_alone(client, zoe):
    zoe.email = "family@example.org"
    zoe.save()
    confirm_password(client)
    options = client.get(ADD).context["options"]
    wanted = options["authenticatorSelection"]
    assert (wanted["residentKey"], wanted["userVerification"]) == ("required", "required")
    assert options["user"]["name"] == "Zoé"


def test_a_guest_who_signs_in_with_a_passkey_keeps_their_games(passkey, zoe):
    game = (guest := Client()).get("/play/").context["game"]
    passkey.sign_in(guest)
    assert zoe.games.get() == game


def test_an_unconfirmed_address_is_no_obstacle_before_or_after(client):
    sign_up(client, "Zoé", email="zoe@example.org")
    assert "The passkey has been added." in Passkey().add(client).text
    form = {"email": "new@example.org", "password": PASSWORD, "action_add": ""}
    assert "new@example.org" in client.post("/accounts/email/", form, follow=True).text


def test_adding_or_removing_one_needs_a_recent_password(client, zoe, clock):
    Passkey().add(client)
    remove = f"/accounts/passkeys/{passkeys_of(zoe).get().pk}/remove/"
    clock.advance(minutes=16)
    client.post("/accounts/password/confirm/", {"password": "a guess"})
    for path in (ADD, remove):
        assert client.post(path).url == f"/accounts/password/confirm/?next={path}"
    asked = client.post(f"/accounts/password/confirm/?next={remove}", {"password": PASSWORD})
    assert "My phone" in client.get(asked.url).text


def test_only_its_owner_removes_a_passkey_which_then_no_longer_signs_in(client, zoe, passkey):
    remove = f"/accounts/passkeys/{passkeys_of(zoe).get().pk}/remove/"
    (other := Client()).force_login(member("Noël"))
    confirm_password(other)
    other.post(remove)
    assert passkeys_of(zoe)
    client.post(remove)
    refused = passkey.sign_in(phone := Client(), next="/clubs/")
    assert refused.url == "/accounts/login/?next=%2Fclubs%2F"
    assert "does not know that passkey" in phone.get(refused.url).text


@pytest.mark.parametrize("fault", [{"unlocked": False}, {"site": "elsewhere.example"}])
def test_an_answer_with_no_pin_or_for_another_site_is_refused(passkey, fault):
    phone = Client()
    phone.post(SIGN_IN, {"credential": passkey.answer(phone, **fault)})
    assert not signed_in_as(phone)


def test_an_answer_works_only_in_the_browser_that_was_asked(passkey):
    answer, other = passkey.answer(Client()), Client()
    passkey.answer(other)
    other.post(SIGN_IN, {"credential": answer})
    assert not signed_in_as(other)


def test_a_banned_account_is_told_so(passkey, zoe):
    User.objects.filter(pk=zoe.pk).update(is_active=False)
    assert passkey.sign_in(Client()).url == "/accounts/inactive/"


def test_a_damaged_answer_is_refused_without_a_fault(client, zoe, passkey):
    def damaged(credential):
        for name, text in credential["response"].items():
            whole = websafe_decode(text)
            junk = (b"", b"{}", b"[]", b"\xa0", b"\xff" * 60, b"\x81" * 3000, b"z" * 13)
            for part in (*junk, whole[: len(whole) // 2], whole[:-3]):
                response = credential["response"] | {name: websafe_encode(part)}
                yield json.dumps(credential | {"response": response})
        yield from (json.dumps(credential | {"response": {}}), "5", "[" * 5000, "")

    phone = Client()
    for answer in damaged(json.loads(passkey.answer(phone))):
        assert phone.post(SIGN_IN, {"credential": answer}).url == "/accounts/login/"
    for answer in damaged(passkeys_of(zoe).get().data["credential"]):
        assert "could not be added" in client.post(ADD, {"credential": answer}).text


def test_an_account_has_at_most_so_many(client, zoe):
    for _ in range(MAX_PASSKEYS):
        Passkey().add(client, name="")
    assert "too many passkeys" in Passkey().add(client).text
    assert [one.data["name"] for one in passkeys_of(zoe)] == ["Passkey"] * MAX_PASSKEYS


def test_a_new_password_says_that_passkeys_remain(client, passkey):
    form = {"oldpassword": PASSWORD, "password1": f"new {PASSWORD}"}
    changed = client.post("/accounts/password/change/", form, follow=True)
    assert "Your passkeys still work." in changed.text


def test_challenges_count_as_sign_ins_of_their_address(client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login": "1/10m/ip"}
    answers = [client.get(SIGN_IN, headers={"Accept": "application/json"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 429]
