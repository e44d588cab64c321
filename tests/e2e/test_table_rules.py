import re

from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.tables import PORTRAIT
from tools.harness.players import account
from tools.harness.table import Seat

STOCK_AND_DIAMOND = """() => ({
  stock: document.querySelector(".board-slot-stock").getBoundingClientRect().x,
  diamond: getComputedStyle(document.querySelector("[data-suit=D]")).color,
})"""


def test_the_rules_are_illustrated_with_cards_in_french_on_a_phone(site, visit):
    page = visit(site, "/rules/", locale="fr-FR", **PORTRAIT)
    expect(page.get_by_role("heading", name="Trois conseils")).to_be_visible()
    expect(page.locator(".rules-opening [data-card]")).to_have_count(10)
    expect(page.locator(".across .playing-card-front")).to_have_count(13)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_violations(page) == []


def test_the_rules_obey_the_player_s_settings(site, visit):
    player = account()
    plain = visit(site, "/rules/", player).evaluate(STOCK_AND_DIAMOND)
    player.preferences = {"four_colour": True, "left_handed": True}
    player.save()
    chosen = visit(site, "/rules/", player).evaluate(STOCK_AND_DIAMOND)
    assert chosen["stock"] < plain["stock"]
    assert chosen["diamond"] != plain["diamond"]


def test_the_first_game_s_hint_leaves_a_slow_drag_alone(site, visit):
    page = visit(site, "/robots.txt")
    page.clock.install(time=0)
    page.clock.pause_at(60_000)
    page.goto("/rules/first-game/")
    seat = Seat(page)
    start, end = seat.point(3), seat.point(1)
    seat.press(start)
    seat.slide(end)
    page.clock.run_for(2000)
    expect(page.get_by_role("log")).to_contain_text("Hint:")
    seat.lift()
    page.clock.resume()
    expect(page.locator(".lesson-steps > .is-current")).to_contain_text("Drag the Queen")


def test_the_first_game_teaches_each_rule_and_ends_in_a_win(site, visit):
    seat = Seat(visit(site, "/rules/first-game/"))
    page, step = seat.page, seat.page.locator(".lesson-steps > .is-current")
    assert serious_violations(page) == []
    seat.tap_stock()
    expect(page.locator(".board-note")).to_contain_text("follow the lesson")

    seat.tap(seat.point(3))
    expect(step).to_contain_text("Drag the Queen")
    page.get_by_role("button", name="Undo").click()
    expect(step).to_contain_text("Tap the 8")
    for move in ((3, 1, 1), (4, 2, 0), (7, 2, 2), (5, 1, 4)):
        seat.drag(*move)
    expect(step).to_contain_text("Tap the stock")
    seat.tap_stock()
    expect(step).to_contain_text("three moves will do it")

    announced = page.locator(".board [role=log] p").last
    expect(announced).to_contain_text("Ten cards dealt.")  # and no longer the hint to deal them
    for _ in range(3):
        page.keyboard.press("h")
        expect(announced).to_contain_text("Hint:")
        hint = announced.text_content()
        page.keyboard.type("".join(number[-1] for number in re.findall(r"column (\d+)", hint)))
        expect(announced).not_to_contain_text(re.compile("Hint:|Holding"))
    expect(page.get_by_role("link", name="Play a whole game")).to_be_visible()
