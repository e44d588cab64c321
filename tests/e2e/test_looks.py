"""Felts, backs and decks: choosing them, and their contrast."""

from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from playwright.sync_api import expect

from game.play import dealing, starting
from game.preferences.choices import Preferences
from tests.e2e.solo_table import expect_stored, from_menu
from tests.support.accessibility import serious_violations
from tests.support.tables import sit_down
from tools.harness.players import account

CONTRAST = Path(__file__).with_name("contrast.js").read_text(encoding="utf-8")
LOOKS = {f"{name}s": get_args(get_type_hints(Preferences)[name]) for name in ("felt", "back")}
# WCAG's figures for text and for graphics. Dimming is only a shade, but must be one.
LEAST = {"index": 4.5, "text": 4.5, "dimmed beside movable": 1.25} | dict.fromkeys(
    ("card", "face beside back", "slot", "mark"), 3
)
RANK_HEIGHT = "rank => rank.getBoundingClientRect().height"


@pytest.mark.parametrize("large_print", [False, True])
def test_contrast_holds_in_every_combination(large_print, site, visit):
    player = account()
    player.preferences = {"large_print": large_print}
    player.save()
    starting.start_practice(player, dealing.typed_deal("pysol:2", 4))
    page = visit(site, "/play/", player)
    expect_stored(page, 0)
    for theme in ("light", "dark"):
        for forced in ("none", "active"):
            page.emulate_media(color_scheme=theme, forced_colors=forced)
            lowest = page.evaluate(CONTRAST, LOOKS)
            weak = {pair: lowest[pair] for pair in LEAST if lowest[pair][0] < LEAST[pair]}
            assert weak == {}, (theme, forced)


def test_looks_are_chosen_by_keyboard_and_the_preview_does_not_wait_for_the_server(site, visit):
    page = sit_down(visit, site, "9H 8S").page
    board, preview = page.locator(".board"), page.get_by_role("img", name="Preview")
    ranks = [part.locator(".is-dimmed .playing-card-rank") for part in (board, preview)]
    from_menu(page, "Settings")
    usual = [rank.evaluate(RANK_HEIGHT) for rank in ranks]
    held = []
    page.route("**/settings/", lambda route: held.append(route), times=1)

    page.get_by_role("radio", name="Green").focus()
    with page.expect_request("**/settings/"):
        page.keyboard.press("ArrowRight")
    for key in ("Tab", "ArrowLeft", "Tab", "Space", "Tab", "Tab", "Space"):
        page.keyboard.press(key)

    def expect_chosen(part):
        expect(part).to_have_attribute("data-felt", "blue")
        expect(part).to_have_attribute("data-back", "moon")
        paper = part.locator(".is-dimmed > svg")
        expect(paper).to_have_css("background-color", "rgb(255, 254, 251)")

    expect_chosen(preview)
    expect(board).to_have_attribute("data-felt", "green")
    held.pop().continue_()
    expect_chosen(board)
    assert serious_violations(page) == []
    for rank, before in zip(ranks, usual, strict=True):
        assert rank.evaluate(RANK_HEIGHT) > 1.5 * before
    page.reload()
    expect_chosen(board)
