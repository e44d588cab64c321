import re
from typing import get_args

import msgspec
import pytest
from django.test import Client

from game.preferences.choices import Preferences
from game.preferences.forms import PreferencesForm
from tools.harness.players import account

pytestmark = pytest.mark.django_db

CHOSEN = {"theme": "dark", "animation": "fast", "language": "auto", "four_colour": "on"}


def test_the_form_offers_exactly_what_can_be_stored():
    stored = {field.name: get_args(field.type) for field in msgspec.structs.fields(Preferences)}
    offered = {
        name: tuple(dict(getattr(field, "choices", ())))
        for name, field in PreferencesForm().fields.items()
    }
    del stored["difficulty"], stored["strict"]  # which the new-game form offers
    assert offered == stored


def test_an_unknown_stored_value_falls_back_alone():
    read = Preferences.read({"theme": "sepia", "sound": False, "gone": 1})
    assert read == Preferences(sound=False)


def test_a_visitor_s_settings_are_kept_with_their_guest(client):
    saved = client.post("/settings/", CHOSEN, headers={"Accept": "application/json"}).json()
    page = client.get("/play/")
    assert page.context["preferences"] == saved
    assert (saved["four_colour"], saved["sound"]) == (True, False)
    assert 'data-theme="dark"' in page.text


def test_an_account_s_settings_follow_it_to_another_device(client):
    player, elsewhere = account(), Client()
    client.force_login(player)
    elsewhere.force_login(player)
    assert client.post("/settings/", CHOSEN).url == "/settings/"
    assert elsewhere.get("/").context["preferences"]["animation"] == "fast"


def test_a_bad_value_changes_nothing(client):
    client.post("/settings/", CHOSEN)
    assert client.post("/settings/", CHOSEN | {"theme": '"><b>'}).status_code == 400
    assert client.get("/").context["preferences"]["theme"] == "dark"


@pytest.mark.parametrize(
    ("setting", "browser", "shown"), [("auto", "fr", "fr"), ("en", "fr", "en"), ("fr", "en", "fr")]
)
def test_a_chosen_language_prevails_over_the_browser_s(client, setting, browser, shown):
    client.post("/settings/", CHOSEN | {"language": setting})
    page = client.get("/settings/", headers={"Accept-Language": browser})
    assert (page["Content-Language"], "Réglages" in page.text) == (shown, shown == "fr")


def test_only_the_named_setting_is_saved_and_the_answer_holds_them_all(client):
    client.post("/settings/", CHOSEN)
    stale = {"theme": "light", "left_handed": "on", "only": "left_handed"}
    saved = client.post("/settings/", stale, headers={"Accept": "application/json"}).json()
    assert (saved["left_handed"], saved["theme"], saved["four_colour"]) == (True, "dark", True)
    client.post("/settings/", {"only": "four_colour"})
    assert client.get("/").context["preferences"] == saved | {"four_colour": False}


@pytest.mark.parametrize("bad", [{"only": "colour"}, {"only": "theme", "theme": "sepia"}])
def test_naming_no_setting_or_a_bad_value_is_refused(client, bad):
    assert client.post("/settings/", CHOSEN | bad).status_code == 400
    assert client.get("/").context["preferences"] == Preferences().as_dict()


LOOKS = {"felt": "wine", "back": "moon", "large_print": True, "dimming": True}


def test_a_form_from_before_the_looks_leaves_them_alone(client):
    client.post("/settings/", CHOSEN | LOOKS)
    assert client.post("/settings/", CHOSEN | {"theme": "light"}).status_code == 302
    stored = client.get("/").context["preferences"]
    assert stored.items() >= (LOOKS | {"theme": "light"}).items()


def test_the_page_s_own_form_unticks_a_later_box_without_a_script(client):
    client.post("/settings/", CHOSEN | LOOKS)
    page = client.get("/settings/").text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page))
    client.post("/settings/", CHOSEN | hidden | {"dimming": [hidden["dimming"], "on"]})
    stored = client.get("/").context["preferences"]
    assert (stored["large_print"], stored["dimming"]) == (False, True)


def test_a_refused_setting_is_shown_in_the_whole_form(client):
    page = client.post("/settings/", {"only": "felt", "felt": "tartan"})
    assert (page.status_code, list(page.context["form"].errors)) == (400, ["felt"])
    assert page.context["form"]["sound"].value() is True
