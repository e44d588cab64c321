"""What an earlier release left in a browser, as `tests/upgrade/record_offline_store.py` kept it."""

import json

import pytest
from playwright.sync_api import expect

from game.play.models import Game
from tests.e2e.solo_table import choose_and_confirm, columns, expect_stored, press
from tools.catalogues import ROOT
from tools.harness import winning
from tools.harness.players import account
from tools.harness.processes import wait_until

STORES = sorted((ROOT / "tests/upgrade").glob("*/offline.json"))


@pytest.mark.parametrize("store", STORES, ids=lambda path: path.parent.name)
def test_an_earlier_releases_games_and_settings_open_play_on_and_are_sent(site, visit, store):
    recorded, player = json.loads(store.read_text()), account()
    storage = {"cookies": [], "origins": [{"origin": site.url, **recorded["storage"]}]}
    page = visit(site, "/offline/", player, storage_state=storage)
    expect_stored(page, 3)
    assert columns(page) == recorded["columns_in_hand"]
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    press(page, ["deal"])
    expect_stored(page, 4)
    choose_and_confirm(page, "End the game")
    games = Game.objects.filter(player=player).order_by("started_at")
    wait_until(lambda: games.count() == 3, "the games to be sent")
    facts = ("outcome", "result__moves", "result__assisted", "result__paused")
    assert list(games.values_list(*facts)) == [
        ("stopped", 1, True, True),
        ("won", len(winning.ACTIONS), False, False),
        ("stopped", 4, True, True),  # its long absence counts as a pause
    ]
    wait_until(lambda: player.refresh_from_db() or player.preferences, "the settings to be sent")
    assert {"theme": "dark", "sound": False}.items() <= player.preferences.items()
