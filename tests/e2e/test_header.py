from playwright.sync_api import expect

from tests.e2e.solo_table import expect_stored
from tools.harness.players import account, solo_game


def test_the_menu_folds_whenever_the_page_s_tools_leave_it_too_little_room(site, visit):
    game = solo_game(account())
    page = visit(site, "/play/", game.player, viewport={"width": 1920, "height": 800})
    expect_stored(page, 0)
    links, tools = page.get_by_role("navigation", name="Site"), page.locator("#header-tools")
    expect(links).to_be_visible()
    tools.evaluate("tools => tools.style.width = '75rem'")
    expect(links).to_be_hidden()
    page.get_by_label("Menu").click()
    expect(links.get_by_role("link", name="Races")).to_be_in_viewport(ratio=1)
