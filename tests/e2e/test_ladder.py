"""A lone visitor on the ladder."""

from playwright.sync_api import expect

from game.races.models import Race
from tests.e2e.race_page import skip_countdown
from tests.ladder.climbing import finish


def test_from_the_front_page_up_the_first_rung(site, visit):
    page = visit(site)
    page.get_by_role("button", name="Race (Pixel)").click()
    for win, button in ((False, "Try again"), (True, "Next bot: Domino")):
        expect(page.locator(".live-side").get_by_text("Pixel (bot)").first).to_be_visible()
        race = Race.objects.get(code=page.url.split("/")[-2])
        finish(race, race.host, win=win)
        if win:
            expect(page.locator(".toast")).to_contain_text("Achievement: First rung")
        page.get_by_role("button", name=button).click()
    expect(page.locator(".live-side").get_by_text("Domino (bot)").first).to_be_visible()
    skip_countdown(Race.objects.get(code=page.url.split("/")[-2]))
    page.get_by_role("button", name="Stop racing").click()
    expect(page.get_by_role("dialog")).to_contain_text("Domino (bot) plays on until the time limit")
