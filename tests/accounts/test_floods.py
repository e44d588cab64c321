"""One address meets a limit on all that it can make, however many guests it uses."""

import pytest
from django.test import Client

from game.accounts import throttles
from game.accounts.guests import create_guest
from game.analysis.models import Variation
from game.arenas.models import Arena
from game.clubs import membership
from game.clubs.models import Club
from game.races.models import Race
from tests.accounts.visitors import browser_of, member, sign_up
from tests.api.programs import Program, bot_account
from tools.harness import winning
from tools.harness.arenas import arena_of
from tools.harness.players import account, play, solo_game

pytestmark = pytest.mark.django_db

FORMS = {
    "room": ("/races/", {"suits": 1}, Race),
    "club": ("/clubs/", {"name": "Flood"}, Club),
    "arena": ("/arenas/", {"name": "Flood", "suits": 1, "minutes": 30}, Arena),
}


@pytest.fixture
def limit(settings):
    """Lowers the address's share of a limit, and leaves the rest of it as it is."""

    def lower(action, most):
        *own, of_address = settings.ACCOUNT_RATE_LIMITS[action].split(",")
        assert of_address.endswith("/ip")
        rates = ",".join([*own, f"{most}/{of_address.partition('/')[2]}"])
        settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {action: rates}

    return lower


@pytest.mark.parametrize("action", FORMS)
def test_new_guests_share_their_addresss_limit_which_spares_staff_and_other_addresses(
    limit, action
):
    path, form, model = FORMS[action]
    limit(action, 2)
    *_, refused = [Client().post(path, form) for _ in range(3)]
    assert (refused.status_code, model.objects.count()) == (429, 2)
    assert f"many {action}s" in refused.text
    assert refused["Retry-After"] == str(throttles.WAIT_SECONDS[action])
    assert Client(REMOTE_ADDR="192.0.2.7").post(path, form).status_code == 302
    assert browser_of(member("Maud", is_staff=True)).post(path, form).status_code == 302


@pytest.mark.parametrize("action", FORMS)
def test_a_whole_class_can_each_make_one(action):
    path, form, _ = FORMS[action]
    assert {Client().post(path, form).status_code for _ in range(35)} == {302}


def test_a_bots_rooms_and_a_clubs_matches_count_as_rooms(limit):
    limit("room", 1)
    club = membership.create_club(owner := account(), name="Spinners")
    assert browser_of(owner).post(f"{club.path}matches/", {"kind": "sprint"}).status_code == 302
    (bot := Program(bot_account())).post("races/", {"suits": 1}, status=429)
    assert bot.response["Retry-After"] == "600"


def test_quick_ghost_and_ladder_races_share_a_limit(limit):
    play(game := solo_game(account()), winning.ACTIONS)
    paths = ["/races/quick/", f"/games/{game.public_id}/race/", "/ladder/pixel/race/"]
    limit("race", len(paths))
    statuses = [Client().post(path, {"suits": 1}).status_code for path in paths * 2]
    assert statuses == [302] * len(paths) + [429] * len(paths)


def test_reports_of_every_kind_share_a_limit(limit):
    author, named, reporter = account(), create_guest(), create_guest()
    play(game := solo_game(author), winning.ACTIONS)
    club = membership.create_club(named, "Rude", name="Rude")
    membership.join(club, reporter)
    note = Variation.objects.create(public_id="a" * 16, author=author, step=0, line=[], note="Rude")
    paths = [
        f"{author.get_absolute_url()}report/",
        f"/games/{game.public_id}/report/",
        f"{club.path}report/",
        f"{club.path}members/{club.owner().pk}/report/",
        f"{arena_of(author).path}report/",
        f"/variations/{note.public_id}/report/",
    ]
    limit("report", len(paths) + 1)
    browser = browser_of(reporter)
    assert all(browser.post(path).status_code < 400 for path in paths)
    by_socket = [throttles.socket_within_limit("127.0.0.1", "report", named.pk) for _ in range(2)]
    assert by_socket == [True, False]
    assert {browser.post(path).status_code for path in paths} == {429}


@pytest.mark.parametrize("address", ["2001:db8::/64", ""])
def test_a_sockets_network_or_unknown_address_is_counted_too(limit, address):
    limit("report", 1)
    assert [throttles.socket_within_limit(address, "report", pk) for pk in (1, 2)] == [True, False]


def test_one_player_cannot_use_up_the_limit_of_their_address(client):
    path = f"{account().get_absolute_url()}report/"
    assert [client.post(path).status_code for _ in range(70)] == [302] * 20 + [429] * 50
    assert Client().post(path).status_code == 302


def test_a_refused_sign_up_says_why_and_for_how_long(limit):
    limit("signup", 1)
    _, refused = (sign_up(Client(), name) for name in ("Ann", "Bob"))
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert "signed up from your network" in refused.text


def test_each_wait_is_the_period_of_its_limit(settings):
    periods = {600: "10m", 3600: "h"}
    for action, seconds in throttles.WAIT_SECONDS.items():
        rates = settings.ACCOUNT_RATE_LIMITS[action].split(",")
        assert {rate.split("/")[1] for rate in rates} == {periods[seconds]}
