import re

from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.tables import SMALL, sit_down
from tools.harness import winning
from tools.harness.players import account, solo_game
from tools.harness.table import Seat


def test_a_whole_game_is_won_by_keyboard_alone(site, visit):
    player = account()
    game = solo_game(player)
    seat = Seat(visit(site, "/play/", player, **SMALL))
    for seq, action in enumerate(winning.ACTIONS, 1):
        seat.type_action(action)
        seat.wait_for(seq)
    expect(seat.page.locator(".board [role=log]")).to_contain_text("You have won!")
    game.refresh_from_db()
    assert game.outcome == game.Outcome.WON


def test_arrows_split_a_run_and_a_screen_reader_follows(site, visit):
    seat = sit_down(visit, site, "QH 2H | 9S 8S 7S", "", "TH")
    page, log = seat.page, seat.page.get_by_role("log")
    columns = page.get_by_role("toolbar", name="Columns").get_by_role("button")
    expect(columns.first).to_have_accessible_name(
        "Column 1: 2 cards face down, 9 of spades, 8 of spades, 7 of spades"
    )
    assert page.locator(".board-cards [data-suit]").count() == 11

    for key in ("ArrowRight", "Enter", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(log).to_contain_text("Holding 8 of spades to 7 of spades.")
    page.keyboard.press("Space")
    expect(columns.nth(1)).to_have_accessible_name("Column 2: 8 of spades, 7 of spades")
    page.keyboard.type("11")
    expect(log).to_contain_text("9 of spades, from column 1 to column 3.")
    expect(log).to_contain_text("Column 1 shows 2 of hearts.")
    assert page.evaluate("document.querySelector('.board').getAnimations({subtree: true})") == []

    page.keyboard.press("u")
    expect(page.locator("[data-card='2H']")).to_have_count(0)
    page.keyboard.press("r")
    seat.wait_for(4)
    page.keyboard.press("h")
    expect(log).to_contain_text("Hint:")
    assert serious_violations(page) == []

    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Controls")).to_be_visible()
    page.keyboard.press("Digit2")
    expect(page.locator(".is-held")).to_have_count(0)
    assert serious_violations(page) == []


def test_an_azerty_keyboard_needs_no_shift_on_a_french_table(site, visit):
    seat = sit_down(visit, site, "JS", "QS", locale="fr-FR")
    keyboard = seat.page.context.new_cdp_session(seat.page)
    for code, key in (("Digit1", "&"), ("Digit2", "é")):
        for kind in ("keyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key})
    seat.wait_for(1)
    expect(seat.page.locator("[data-column='1']")).to_have_accessible_name(
        "Colonne 2\N{NO-BREAK SPACE}: Dame de pique, Valet de pique"
    )
    # One stroke down and one up: a V, where a J would curve.
    letter_v = re.compile(r"^M[\d.]+( [\d.]+){5}$")
    expect(seat.page.locator("[data-card='JS'] path").first).to_have_attribute("d", letter_v)
