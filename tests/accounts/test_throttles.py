import pytest
from django.test import Client

from game.accounts.models import User
from tests.accounts.visitors import errors, member, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


@pytest.fixture
def limit(settings):
    def lower(action):
        settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {action: "2/10m/ip"}

    return lower


def arrive(**options):
    return Client(**options).get("/play/", follow=True)


def test_a_classroom_behind_one_address_can_play_sign_up_mistype_and_sign_in():
    for number in range(35):
        pupil = Client()
        assert pupil.get("/play/").status_code < 400
        sign_up(pupil, f"pupil{number}")
        pupil.logout()
        sign_in(pupil, f"pupil{number}", "a slip")
        sign_in(pupil, f"pupil{number}")
        assert signed_in_as(pupil) == f"pupil{number}"


def test_too_many_guests_get_a_way_on_and_those_already_in_keep_playing(client, limit):
    limit("guest")
    client.get("/play/")
    arrive()
    refused = arrive()
    assert refused.status_code == 429
    assert 'href="/accounts/signup/?next=/play/"' in refused.text
    assert User.objects.count() == 2
    assert client.get("/play/", follow=True).status_code == 200
    assert arrive(REMOTE_ADDR="192.0.2.7").status_code == 200


@pytest.mark.parametrize(("proxies", "third"), [(0, 429), (1, 200)])
def test_a_forwarded_address_counts_only_behind_a_trusted_proxy(settings, limit, proxies, third):
    limit("guest")
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    answers = [arrive(headers={"x-forwarded-for": f"192.0.2.{n}"}) for n in range(3)]
    assert answers[2].status_code == third


@pytest.mark.parametrize(
    ("action", "path"),
    [("signup", "signup"), ("login", "login"), ("reset_password", "password/reset")],
)
def test_forms_are_throttled_by_address(client, limit, action, path):
    limit(action)
    answers = [client.post(f"/accounts/{path}/", {"email": "a@example.org"}) for _ in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert "Too many attempts" in answers[2].text


def test_ten_wrong_passwords_lock_a_name_however_it_is_spelt(client):
    member("Zoé")
    for spelling in ["Zoé", "ZOE\u0301"] * 5:
        sign_in(client, spelling, "wrong")
    assert errors(sign_in(client, "Zoé")) == ["Too many failed attempts. Wait five minutes."]


def test_wrong_passwords_count_together_however_the_host_is_spelt(client, settings):
    settings.ALLOWED_HOSTS = ["spider.example", "localhost"]
    member("Zoé")
    for host in ["SPIDER.example", "spider.example.", "spider.example:81", "localhost"] * 3:
        answer = sign_in(client, "Zoé", "wrong", headers={"host": host})
    assert errors(answer) == ["Too many failed attempts. Wait five minutes."]
    member("Noël")
    assert sign_in(client, "Noël", headers={"host": "localhost"}).status_code == 302


def test_an_address_is_no_second_name_to_try_passwords_under(client):
    member("Zoé", email="zoe@example.org")
    assert errors(sign_in(client, "zoe@example.org")) == ["That name and password do not match."]


def test_reset_links_count_together_however_the_address_is_spelt(client, mailoutbox):
    member("Zoé", email="zoe@mail.example")
    for spelling in ["zoe@mail.example", " ZOE@Mail.example ", "zoe@maıl.example"] * 4:
        client.post("/accounts/password/reset/", {"email": spelling})
    assert [mail.to for mail in mailoutbox] == [["zoe@mail.example"]] * 5


@pytest.mark.parametrize(
    "spellings",
    [
        ("192.0.2.7", "::ffff:192.0.2.7", "::FFFF:c000:207"),
        ("2001:db8::1", "2001:DB8:0:0::1", "2001:db8::2"),
    ],
)
def test_a_network_address_has_one_count_however_it_is_spelt(limit, spellings):
    limit("guest")
    assert [arrive(REMOTE_ADDR=each).status_code for each in spellings] == [200, 200, 429]
