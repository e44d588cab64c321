"""Plays offline in a real browser, on a release's own code, and keeps what the browser stored.

Run it from a built checkout of that release, whose code and test helpers it then imports:

    PYTHONPATH=. python path/to/record_offline_store.py
"""

# ruff: noqa: E402

import json
import os
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
django.setup()

from django.utils import timezone
from playwright.sync_api import Page, expect, sync_playwright

from game.accounts.models import User
from game.play.models import Deal
from tests.e2e.conftest import PATIENCE_MS
from tests.e2e.solo_table import button, columns, expect_stored, from_menu, press
from tests.support.live import LiveSite
from tests.support.network import WORKER_INSTALLED, Network
from tools.harness import winning
from tools.harness.chromium import launch_lean_chromium
from tools.harness.players import account, play, solo_game
from tools.harness.processes import wait_until
from tools.harness.table import Seat


def finish_a_ranked_game() -> None:
    """Its deal is then on offer to offline players."""
    game = solo_game(account())
    play(game, [["deal"], ["stop"]])
    Deal.objects.filter(pk=game.deal_id).update(
        grade="easy", solution=winning.ACTIONS, revealed_at=timezone.now()
    )


def deal_by_name(page: Page, seed: str) -> None:
    button(page, "New game").click()
    page.get_by_role("dialog").get_by_text("More").click()
    page.get_by_label("Name a deal").fill(seed)
    button(page, "Deal the cards").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_stored(page, 0)


def play_offline(page: Page) -> None:
    """A hinted and paused loss, a win, and a game under way, with two settings changed."""
    page.goto("/play/")
    expect_stored(page, 0)
    for seq, key in enumerate("dh", start=1):
        page.keyboard.press(key)
        expect_stored(page, seq)
    button(page, "Pause").click()
    expect_stored(page, 3)
    button(page, "Resume").last.click()
    expect_stored(page, 4)

    deal_by_name(page, winning.SEED)
    for seq, action in enumerate(winning.ACTIONS[:-2], start=1):
        press(page, action)
        Seat(page).wait_for(seq)
    button(page, "Finish the game").click()
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    page.keyboard.press("Escape")

    deal_by_name(page, "Noël")
    for seq, key in enumerate("ddu", start=1):
        page.keyboard.press(key)
        expect_stored(page, seq)
    from_menu(page, "Settings")
    page.get_by_label("Sound").uncheck()
    page.get_by_text("Dark", exact=True).click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("Escape")


def main() -> None:
    release = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    with (
        tempfile.TemporaryDirectory() as data,
        LiveSite(Path(data)) as site,
        site.in_use(),
        closing(Network(site)) as network,
        sync_playwright() as playwright,
    ):
        finish_a_ranked_game()
        context = launch_lean_chromium(playwright).new_context(
            base_url=network.url, locale="en-GB", reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto("/rules/")
        page.wait_for_function(WORKER_INSTALLED)
        # A change of settings made at the offline table is sent at once, and fetches the deals.
        page.goto("/offline/")
        expect(button(page, "Play online")).to_be_visible()
        from_menu(page, "Settings")
        page.get_by_label("Large print").check()
        wait_until(User.objects.filter(preferences__large_print=True).exists, "the setting")
        network.cut()
        play_offline(page)
        [stored] = context.storage_state(indexed_db=True)["origins"]
        stored.pop("origin")
        recorded = {"columns_in_hand": columns(page), "storage": stored}
    folder = Path(__file__).parent / release
    folder.mkdir(exist_ok=True)
    (folder / "offline.json").write_text(json.dumps(recorded, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
