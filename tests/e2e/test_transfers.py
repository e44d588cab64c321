"""Moving a stack of mixed suits in one gesture."""

from playwright.sync_api import expect

from tests.e2e.solo_table import button
from tests.support.tables import ANIMATED, PORTRAIT, come_to_rest, lit, sit_down

STACK = ["9H", "8S", "7H"]
# How many places the Seven is shown in, from where it starts to where it lands.
STOPS = """() => document.querySelector("[data-card='7H']").getAnimations()[0]
  ?.effect.getKeyframes().length"""


def test_a_finger_drags_a_stack_and_one_undo_takes_it_back(site, visit):
    seat = sit_down(visit, site, "KS 9H 8S 7H", "TS", "", "8H", **PORTRAIT, **ANIMATED)
    page = seat.page
    seat.press(seat.point(0, 3))
    seat.slide(seat.point(1))
    assert lit(page) == {"aim": ["TS"], "ring": []}
    page.evaluate(f"() => addEventListener('pointerup', () => window.stops = ({STOPS})())")
    seat.lift()
    seat.wait_for(5)
    assert (seat.faces(1), page.evaluate("stops")) == (["TS", *STACK], 6)

    come_to_rest(page)
    button(page, "Undo").click()
    seat.wait_for(10)
    assert seat.faces(0) == ["KS", *STACK]
    button(page, "Redo").click()
    seat.wait_for(15)
    assert seat.faces(1) == ["TS", *STACK]


def test_a_tap_on_a_stack_that_only_an_empty_column_could_take_says_what_it_lacks(site, visit):
    seat = sit_down(visit, site, "KS 7H 6S", "")
    seat.tap(seat.point(0, 2))
    expect(seat.page.locator(".board-note")).to_contain_text("needs 2 empty columns")


def test_by_keyboard_it_says_what_it_lacks_and_stops_at_a_new_card(site, visit):
    seat = sit_down(visit, site, "2S | 9H 8S 7H", "TS", "", "4S", "5H")
    page = seat.page
    page.keyboard.type("12")
    expect(page.locator(".board-note")).to_contain_text("needs 2 empty columns")

    page.keyboard.type("45")
    seat.wait_for(1)
    page.keyboard.type("12")
    seat.wait_for(4)
    assert (seat.faces(0), seat.faces(1)) == (["2S"], ["TS", "9H"])
    expect(button(page, "Move the rest of the stack")).to_be_visible()
    button(page.locator(".table-prompt"), "Close").click()  # it may cover a long column's end
    expect(button(page, "Move the rest of the stack")).to_be_hidden()
    page.keyboard.press("m")
    seat.wait_for(6)
    assert seat.faces(1) == ["TS", *STACK]
    expect(button(page, "Move the rest of the stack")).to_be_hidden()
