import re

from playwright.sync_api import expect

from tests.support.boards import KING_TO_TWO
from tests.support.tables import ANIMATED, LANDSCAPE, PORTRAIT, come_to_rest, lit, sit_down
from tools.harness.table import Point

ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"
TALL = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS " * 2 + "QS JH TS 9H"

# Cards whose element is not where its style says, or that lie outside the window.
STRAYS = """() => {
  const table = document.querySelector(".board").getBoundingClientRect();
  return [...document.querySelectorAll("[data-card]")].filter(card => {
    const [x, y] = card.style.translate.split(" ").map(parseFloat);
    const box = card.getBoundingClientRect();
    const misplaced = Math.hypot(box.x - table.x - x, box.y - table.y - y) > 1;
    return misplaced || box.x < 0 || box.right > innerWidth || box.bottom > innerHeight;
  }).length;
}"""
# How many face-up cards show their rank down to its foot.
RANKS_IN_SIGHT = """() => {
  const layer = document.querySelector(".board-cards");
  const cardAt = (x, y) => document.elementsFromPoint(x, y).find(hit => layer.contains(hit));
  layer.inert = false;
  const seen = [...document.querySelectorAll("[data-card]")].filter(card => {
    const { x, width, bottom } = card.querySelector("path").getBoundingClientRect();
    return cardAt(x + width / 2, bottom - 1) === card;
  });
  layer.inert = true;
  return seen.length;
}"""


def test_repeated_clicks_and_an_undo_in_mid_flight_lose_no_card(site, visit):
    seat = sit_down(visit, site, "7H 5S", "6S", "8S", "6H", stock=f"{ROW} {ROW}", **ANIMATED)
    page = seat.page
    # The 7 lies under the pointer once the 5 has gone, and it has somewhere to go.
    x, y = seat.point(0)
    page.mouse.click(x, y, click_count=3)
    page.keyboard.press("u")
    seat.wait_for(2)
    assert [seat.faces(column) for column in range(3)] == [["7H", "5S"], ["6S"], ["8S"]]

    page.locator(".board-stock").dblclick()
    seat.wait_for(3)
    expect(page.locator(".board-stock")).to_have_accessible_name(re.compile("1 deal left"))
    come_to_rest(page)
    assert page.locator(".playing-card").count() == 104
    assert page.locator("[data-card]").count() == 21
    assert page.evaluate(STRAYS) == 0


def test_a_broken_pile_is_dimmed_and_refused_while_its_run_moves(site, visit):
    seat = sit_down(visit, site, "QH 8S 7S", "TH", "9S", "", **ANIMATED)
    page, note = seat.page, seat.page.locator(".board-note")
    expect(page.locator(".is-dimmed")).to_have_attribute("data-card", "QH")
    seat.drag(0, 3, 1)
    expect(note).to_contain_text("only in descending order and in one suit")
    seat.drag(0, 1, 5)
    expect(note).to_contain_text("one rank higher")
    assert seat.faces(0) == ["QH", "8S", "7S"]

    # Dropped far below the 9 and mostly over its neighbour, the run still finds it.
    beside, target = seat.point(1), seat.point(2)
    seat.press(seat.point(0, 2))
    seat.slide(Point(0.7 * beside.x + 0.3 * target.x, 700))
    assert lit(page) == {"aim": ["9S"], "ring": ["column 4"]}
    seat.lift()
    seat.wait_for(1)
    assert seat.faces(2) == ["9S", "8S", "7S"]
    assert lit(page) == {"aim": [], "ring": []}
    expect(page.locator(".is-last")).to_have_count(2)
    expect(page.locator(".is-dimmed")).to_have_count(0)


def test_a_deal_waits_for_the_empty_column_and_a_tapped_ace_completes_a_run(site, visit):
    seat = sit_down(
        visit, site, "4H | AS", "2S", f"5H | {KING_TO_TWO}", "", stock=ROW, **PORTRAIT, **ANIMATED
    )
    page = seat.page
    seat.tap_stock()
    expect(page.locator(".board-note")).to_have_text("Fill every empty column before dealing.")
    expect(page.locator(".board-slot-column").nth(3)).to_have_class(re.compile("is-faulty"))
    seat.tap(seat.point(0))
    seat.wait_for(1)
    assert [seat.faces(column) for column in range(3)] == [["4H"], ["2S"], ["5H"]]
    expect(page.get_by_role("log")).to_contain_text("Runs completed: 1 of 8.")


def test_a_thirty_card_column_can_be_read_and_played_on_a_phone(site, visit):
    for screen in (PORTRAIT, LANDSCAPE):
        seat = sit_down(visit, site, f"4S 4S 4S 6S 6S | {TALL}", "TH", **screen, **ANIMATED)
        page = seat.page
        come_to_rest(page)
        assert page.evaluate(STRAYS) == 0
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        last_card = seat.point(0)
        if screen is LANDSCAPE:
            assert page.evaluate(RANKS_IN_SIGHT) < 30
            seat.press(seat.point(0, 20))
            expect(page.locator(".board-shade")).to_be_visible()
            seat.lift()
            come_to_rest(page)
            assert page.evaluate(RANKS_IN_SIGHT) == 30
            box = page.locator(".playing-card[data-card='9H']").bounding_box()
            last_card = Point(box["x"] + 20, box["y"] + 20)
        else:
            assert page.evaluate(RANKS_IN_SIGHT) == 39
        seat.tap(last_card)
        seat.wait_for(1)
        assert seat.faces(1) == ["TH", "9H"]
        expect(page.locator(".board-shade")).to_be_hidden()


def test_rotating_the_phone_in_mid_drag_changes_nothing(site, visit):
    seat = sit_down(visit, site, "5S", "6S", "6H", **PORTRAIT, **ANIMATED)
    page = seat.page
    seat.press(seat.point(0))
    seat.slide(seat.point(1))
    assert lit(page) == {"aim": ["6S"], "ring": ["6H"]}
    page.set_viewport_size(LANDSCAPE["viewport"])
    expect(page.locator(".board")).to_have_attribute("data-shelf", "rail")
    seat.slide(seat.point(1))
    seat.lift()
    come_to_rest(page)
    assert [len(seat.faces(column)) for column in range(10)] == [1] * 10
    assert lit(page) == {"aim": [], "ring": []}
    assert page.evaluate(STRAYS) == 0
    seat.drag(0, 1, 2)
    seat.wait_for(1)
    assert seat.faces(2) == ["6H", "5S"]


def test_the_stock_answers_a_tap_that_follows_a_flick(site, visit):
    seat = sit_down(
        visit, site, "4H | 5S", "KS", "KS", "KS", "6S", stock=ROW, **PORTRAIT, **ANIMATED
    )
    stock = seat.page.locator(".board-stock").bounding_box()
    seat.drag(0, 1, 4)
    seat.tap(Point(stock["x"] + 40, stock["y"] + 20))
    seat.wait_for(2)
    assert seat.faces(4) == ["6S", "5S", "5H"]
