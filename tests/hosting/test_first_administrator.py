import pytest
from django.test import Client

from game.accounts.models import User
from game.hosting.first_administrator import SetupForm, setup_path
from tests.accounts.devices import ENTER_CODE, turn_on_second_factor
from tests.accounts.visitors import PASSWORD, member, signed_in_as

pytestmark = pytest.mark.django_db

FORM = {"username": "Zoé", "password1": PASSWORD}


def administrators():
    return list(User.objects.filter(is_superuser=True).values_list("username", flat=True))


def test_the_link_makes_one_administrator_who_keeps_their_games_and_is_in_the_admin(client):
    game, path = client.get("/play/").context["game"], setup_path()
    assert setup_path() == path
    assert client.post("/setup/guess/", FORM).status_code == 404
    assert "Who may come" in client.post(path, FORM, follow=True).text
    game.refresh_from_db()
    assert game.player.username == "Zoé"
    assert Client().post(path, FORM | {"username": "Eve"}).status_code == 410
    assert (administrators(), setup_path()) == (["Zoé"], None)

    User.objects.filter(is_superuser=True).update(is_active=False)
    assert Client().get(path).status_code == 404
    assert setup_path() not in (None, path)


def test_of_two_who_send_the_form_at_once_only_one_succeeds():
    token = setup_path().split("/")[2]
    forms = [SetupForm(FORM | {"username": name}) for name in ("Zoé", "Eve")]
    assert all(form.is_valid() for form in forms)
    assert [bool(form.save(token)) for form in forms] == [True, False]


@pytest.mark.parametrize(
    "wrong", [{"password1": "short"}, {"username": "a b/"}, {"username": "taken"}]
)
def test_a_mistake_does_not_use_the_link_up(client, wrong):
    User.objects.create_user("Taken", password=f"not {PASSWORD}")
    path = setup_path()
    assert set(client.post(path, FORM | wrong).context["form"].errors) == set(wrong)
    assert (administrators(), client.get(path).status_code) == ([], 200)


def test_a_host_who_already_plays_gives_their_own_name_and_password(client):
    own = member("Zoé")
    client.post(setup_path(), FORM)
    assert User.objects.get(is_superuser=True) == own


def test_the_link_is_no_way_round_a_second_factor(client):
    client.force_login(member("Zoé", is_staff=True))
    turn_on_second_factor(client)
    browser = Client()
    assert browser.post(setup_path(), FORM).url == ENTER_CODE
    assert not signed_in_as(browser)


def test_an_administrator_made_by_other_means_ends_the_link(client):
    path = setup_path()
    member("Boss", is_staff=True, is_superuser=True)
    assert client.post(path, FORM).status_code == 410
