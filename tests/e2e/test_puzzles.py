"""A guest at a puzzle: by finger on a phone, and by keyboard alone."""

from playwright.sync_api import expect

from tests.puzzles.staging import OTHER_SOLUTION, WRONG, staged
from tests.support.clipping import clipped
from tools.harness.table import Seat

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "fr-FR"}


def test_solving_on_a_phone_through_a_lost_connection(site, visit):
    page = visit(site, staged().get_absolute_url(), **PHONE)
    seat = Seat(page, touch=True)
    page.context.set_offline(True)
    for played, (_, *move) in enumerate(OTHER_SOLUTION, start=1):
        seat.drag(*move)
        expect(page.locator(".puzzle-moves .is-played")).to_have_count(played)
    expect(page.locator(".board-note")).to_contain_text("serveur")
    page.context.set_offline(False)
    expect(page.locator(".puzzle-outcome")).to_contain_text("Résolu")
    expect(page.locator(".puzzle-outcome .good-news")).to_contain_text("+")
    expect(page.locator(".toast")).to_contain_text("Eurêka")
    assert clipped(page) == []


def test_a_miss_a_retry_and_the_solution_by_keyboard(site, visit):
    address = staged("AH").get_absolute_url()
    page = visit(site, address)
    seat, played = Seat(page), page.locator(".puzzle-moves .is-played")
    expect(page.get_by_role("heading")).to_have_text("Empty a column in 3 moves")
    for count, move in enumerate(WRONG, start=1):
        seat.type_action(move)
        expect(played).to_have_count(count)
        expect(page.locator("[data-card=QC]")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_be_focused()
    seat.key("Enter")
    expect(played).to_have_count(0)
    seat.key("s")
    expect(page.locator(".puzzle-outcome")).to_contain_text("That is the solution.")
    assert seat.faces(0) == []
    seat.key("u")
    expect(played).to_have_count(2)
    seat.key("n")
    page.wait_for_url(lambda url: address not in url)
    expect(page.locator(".table-status dd")).not_to_have_text("1500")
