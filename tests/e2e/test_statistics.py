from playwright.sync_api import expect

from game.accounts.guests import create_guest
from tests.support.accessibility import serious_violations
from tools.harness.players import play, solo_game
from tools.harness.winning import ACTIONS


def test_a_guest_reaches_their_profile_and_a_replay_by_keyboard(site, visit):
    guest = create_guest()
    for actions in ([["deal"], ["stop"]], ACTIONS):
        play(solo_game(guest), actions)
    page = visit(site, "/rules/", guest)
    own, link = page.locator(".nav-account"), page.locator(".site-nav a[href='/stats/']")
    for leave in (lambda: page.keyboard.press("Escape"), page.locator("h1").click):
        own.press("Enter")
        expect(link).to_be_visible()
        leave()
        expect(link).to_be_hidden()

    own.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".record header")).to_contain_text("1 win out of 2")
    assert serious_violations(page) == []
    page.get_by_role("link", name="Replay").first.press("Enter")
    expect(page.locator("[data-card]").first).to_be_visible()
