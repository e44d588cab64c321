import re

from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.tables import PORTRAIT
from tools.harness.table import Seat


def test_the_rules_are_illustrated_with_cards_in_french_on_a_phone(site, visit):
    page = visit(site, "/rules/", locale="fr-FR", reduced_motion="reduce", **PORTRAIT)
    expect(page.get_by_role("heading", name="Trois conseils")).to_be_visible()
    expect(page.locator(".rules-opening [data-card]")).to_have_count(10)
    expect(page.locator(".across .playing-card-front")).to_have_count(13)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_violations(page) == []


def test_the_first_game_teaches_each_rule_and_ends_in_a_win(site, visit):
    seat = Seat(visit(site, "/rules/first-game/", reduced_motion="reduce"))
    page, step = seat.page, seat.page.locator("#steps > .is-current")
    assert serious_violations(page) == []
    seat.tap_stock()
    expect(page.locator(".board-note")).to_contain_text("follow the lesson")

    seat.tap(seat.point(3))
    expect(step).to_contain_text("drag the Queen")
    page.get_by_role("button", name="Undo").click()
    expect(step).to_contain_text("Tap the 8")
    for move in ((3, 1, 1), (4, 2, 0), (7, 2, 2), (5, 1, 4)):
        seat.drag(*move)
    expect(step).to_contain_text("tap the stock")
    seat.tap_stock()
    expect(step).to_contain_text("build the last two")

    announced = page.locator(".board [role=log] p").last
    for _ in range(11):
        page.keyboard.press("h")
        expect(announced).to_contain_text("Hint:")
        hint = announced.text_content()
        page.keyboard.type("".join(number[-1] for number in re.findall(r"column (\d+)", hint)))
        expect(announced).not_to_contain_text(re.compile("Hint:|Holding"))
    expect(page.get_by_role("link", name="Play a whole game")).to_be_visible()
