import unicodedata

import pytest
from django.test import Client

from game.accounts import forms
from game.accounts.models import User
from tests.accounts.visitors import PASSWORD, errors, member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

SPELLINGS = ["éloïse", "ÉLOÏSE", unicodedata.normalize("NFD", "Éloïse"), " Éｌoïse "]


def test_a_name_and_a_password_are_enough_to_sign_up(client, mailoutbox):
    assert sign_up(client, "Éloïse").url == "/"
    assert signed_in_as(client) == "Éloïse"
    assert not mailoutbox


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_a_name_is_taken_and_signs_in(client, spelling):
    member("Éloïse")
    assert errors(sign_up(client, spelling)) == ["That name is taken."]
    sign_in(client, spelling)
    assert signed_in_as(client) == "Éloïse"


@pytest.mark.django_db(transaction=True)
def test_the_slower_of_two_sign_ups_for_one_name_is_told_so(client, monkeypatch):
    monkeypatch.setattr(forms.SignupForm, "clean", lambda form: member("ZOÉ") and None)
    assert errors(sign_up(client, "Zoé")) == ["That name is taken."]


@pytest.mark.parametrize(
    "fields",
    [{"password1": "short"}, {"password1": "password1"}, {"email": "no"}, {"username": "a\0b"}],
)
def test_a_refused_sign_up_says_why_and_makes_nobody(client, fields):
    assert errors(sign_up(client, "Zoé", **fields))
    assert not User.objects.exists()


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client):
    member("Zoé")
    assert errors(sign_in(client, "Zoé", "wrong")) == errors(sign_in(client, "Nobody"))
    assert not signed_in_as(client)


def test_a_banned_account_is_told_so_only_with_its_password(client):
    member("Zoé", is_active=False)
    assert errors(sign_in(client, "Zoé", "wrong")) == ["That name and password do not match."]
    assert "This account is banned" in sign_in(client, "Zoé", follow=True).text
    assert not signed_in_as(client)


def test_next_survives_the_step_from_signing_in_to_signing_up(client):
    signup = client.get("/accounts/login/?next=/races/ABCD/").context["signup_url"]
    assert 'value="/races/ABCD/"' in client.get(signup).text
    assert sign_up(client, "Zoé", next="/races/ABCD/").url == "/races/ABCD/"


def test_next_never_leads_to_another_site(client):
    assert sign_up(client, "Zoé", next="//elsewhere.invalid/").url == "/"


def test_signing_out_takes_a_post(client):
    client.force_login(member("Zoé"))
    client.get("/accounts/logout/")
    assert signed_in_as(client) == "Zoé"
    client.post("/accounts/logout/")
    assert not signed_in_as(client)


def test_a_new_password_needs_the_old_one_and_signs_other_devices_out(client):
    zoe, phone = member("Zoé"), Client()
    client.force_login(zoe)
    phone.force_login(zoe)
    change = {"oldpassword": "wrong", "password1": "a new secret"}
    assert errors(client.post("/accounts/password/change/", change))
    client.post("/accounts/password/change/", change | {"oldpassword": PASSWORD})
    assert (signed_in_as(client), signed_in_as(phone)) == ("Zoé", "")
    sign_in(phone, "Zoé", "a new secret")
    assert signed_in_as(phone) == "Zoé"


@pytest.mark.parametrize("route", ["reauthenticate", "login/code/confirm", "password/set"])
def test_allauths_other_routes_are_not_served(client, route):
    assert client.get(f"/accounts/{route}/").status_code == 404


def test_refusals_are_in_french_for_a_french_browser():
    member("Zoé")
    assert errors(sign_up(Client(headers={"accept-language": "fr"}), "zoé")) == [
        "Ce nom est déjà pris."
    ]
