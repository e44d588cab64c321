from playwright.sync_api import expect

from game.engine.deals import deal
from game.play import dealing, starting
from tests.e2e.solo_table import button, from_menu
from tests.support.accessibility import serious_violations
from tests.support.tables import ANIMATED, come_to_rest, sit_down
from tools.harness.players import account
from tools.harness.table import Seat

INKS = """() => new Set([...document.querySelectorAll("[data-card] > [data-suit]")]
    .map(front => getComputedStyle(front).color)).size"""
# Notes each sound and each flight that the page starts, and lets it go ahead.
SPY = """() => {
  window.started = { sounds: 0, flights: [] };
  const { start } = AudioBufferSourceNode.prototype, { animate } = Element.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    started.sounds++;
    return start.apply(this, when);
  };
  Element.prototype.animate = function (frames, timing) {
    started.flights.push(timing.duration);
    return animate.call(this, frames, timing);
  };
}"""


def change_settings(page, *labels):
    from_menu(page, "Settings")
    page.get_by_text("More", exact=True).click()
    for label in labels:
        page.get_by_role("dialog").get_by_label(label, exact=True).click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def four_suit_table(site, visit):
    player = account()
    starting.start_practice(player, dealing.typed_deal("pysol:2", 4))
    return Seat(visit(site, "/play/", player))


def test_four_colours_and_the_left_hand_apply_at_once(site, visit):
    page = four_suit_table(site, visit).page
    stock = page.locator(".board-stock")
    assert page.evaluate(INKS) == 2
    assert stock.bounding_box()["x"] > 1000
    change_settings(page, "Four-colour deck", "Left-handed layout")
    assert page.evaluate(INKS) == 4
    assert stock.bounding_box()["x"] < 100
    button(page, "Unseen cards").click()
    inks = "pips => new Set(pips.map(pip => getComputedStyle(pip).color)).size"
    assert page.locator(".unseen-cards [data-suit]").evaluate_all(inks) == 4


def test_sound_and_animation_follow_their_settings(site, visit):
    seat = sit_down(visit, site, "KS 5S", "6S", "6H", **ANIMATED)
    page = seat.page
    come_to_rest(page)
    page.evaluate(SPY)

    def started_by(keys, seq):
        page.evaluate("Object.assign(started, { sounds: 0, flights: [] })")
        page.keyboard.type(keys)
        seat.wait_for(seq)
        come_to_rest(page)
        return page.evaluate("started")

    assert started_by("12", 1) == {"sounds": 1, "flights": [190]}
    change_settings(page, "Slow")
    assert started_by("23", 2) == {"sounds": 1, "flights": [320, 320]}  # The 6 goes back.
    change_settings(page, "None", "Sound")
    assert started_by("32", 3) == {"sounds": 0, "flights": []}


def test_the_unseen_cards_are_counted_beside_the_table_as_play_goes_on(site, visit):
    seat = four_suit_table(site, visit)
    page, board = seat.page, deal("pysol:2", 4)
    button(page, "Unseen cards").click()
    page.reload()
    seat.wait_for(0)
    page.keyboard.press("d")
    seat.wait_for(1)
    felt, panel = (page.locator(name).bounding_box() for name in (".board", ".table-unseen"))
    assert felt["x"] + felt["width"] <= panel["x"] + 1
    seen = [str(card) for card in board.cards((*board.face_up(), *board.stock[:10]))]
    counts = [str(2 - seen.count(rank + suit)) for suit in "SHDC" for rank in "KQJT98765432A"]
    expect(page.get_by_role("table").locator("tbody td")).to_have_text(counts)
    assert serious_violations(page) == []


def test_the_mouse_is_offered_only_cards_that_can_move(site, visit):
    seat = sit_down(visit, site, "2H | QH 9H 8S")
    surface = seat.page.locator(".board-surface")
    for count, cursor in ((2, "grab"), (3, "auto")):
        seat.page.mouse.move(*seat.point(0, count))
        expect(surface).to_have_css("cursor", cursor)


def test_only_the_private_window_keeps_chromium_from_installing_the_table(
    site, whole_browser, visit
):
    page = visit(site, "/play/", browser=whole_browser)
    answer = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in answer["installabilityErrors"]} == {"in-incognito"}
