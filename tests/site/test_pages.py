import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client

from game.accounts.models import User

pytestmark = pytest.mark.django_db


def test_the_front_page_links_to_the_game_and_makes_no_guest(client):
    assert 'href="/play/"' in client.get("/").text
    assert not User.objects.exists()


def test_the_manifest_s_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in icons)


def test_a_wrong_address_gets_a_page_in_the_visitor_s_language(client):
    page = client.get("/nowhere/", headers={"Accept-Language": "fr"})
    assert (page.status_code, "coin de la toile" in page.text) == (404, True)


def test_an_expired_form_says_what_to_do():
    page = Client(enforce_csrf_checks=True).post("/play/new/", {"suits": 1})
    assert (page.status_code, "reload the page" in page.text) == (403, True)


def test_the_server_error_page_needs_no_request_and_no_database(django_assert_max_num_queries):
    with django_assert_max_num_queries(0):
        assert "Something broke" in render_to_string("500.html")
