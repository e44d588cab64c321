"""A guest's page follows them when they give way to accounts in the quick queue."""

from playwright.sync_api import expect

from game.accounts.guests import create_guest
from game.races.formats.quick import quick_race
from tools.harness.players import account


def test_a_guest_who_gives_way_lands_in_another_room(new_site, visit):
    site, guest = new_site(), create_guest()
    first = quick_race(guest, 1)
    page = visit(site, first.get_absolute_url(), guest)
    expect(page.locator(".lobby-seats .race-name")).to_have_count(1)
    assert quick_race(account(), 1) == quick_race(account(), 1) == first
    expect(page).not_to_have_url(first.get_absolute_url())
    expect(page).to_have_url(guest.seats.get().race.get_absolute_url())
    expect(page.locator(".lobby-seats .race-name")).to_have_count(1)
