"""An any-time race, run by two friends one after the other."""

import re

from playwright.sync_api import expect

from tests.e2e.race_page import (
    FIRST_RUN,
    PHONE,
    check_layout,
    expect_briefly,
    expect_cards,
    figure,
    heading,
)
from tests.e2e.solo_table import button
from tools.harness.players import account, game_in, play, room, start_run
from tools.harness.winning import ACTIONS


def test_a_guest_joins_under_a_name_and_sprints_against_an_earlier_run(site, visit):
    ann = account("ann")
    race = room(ann, account("idle"), days=3, goal=1)
    play(start_run(race, ann), [*ACTIONS[:2], ["stop"]])
    host = visit(site, race.get_absolute_url(), ann)
    expect(heading(host)).to_have_text("You are the first to play")

    guest = visit(site, race.get_absolute_url(), **PHONE)
    name = guest.get_by_label("Your name", exact=True)
    name.fill("<Léa>")
    name.press("Enter")
    expect(name).to_have_accessible_description(re.compile("letters"))
    expect(name).to_have_value("<Léa>")
    check_layout(guest)
    name.fill("Léa")
    name.press("Enter")
    expect(button(guest, "Start my attempt")).to_be_visible()
    with expect_briefly(guest, ".race-countdown", "Sprint to 1 run"):
        button(guest, "Start my attempt").click()
    expect_cards(guest)
    expect(figure(guest, "place")).to_have_text("2nd/2")
    expect(guest.locator(".board-slot-run:visible")).to_have_count(1)

    with expect_briefly(guest, ".race-win", "Goal reached!"):
        play(game_in(race, race.seats.get(nickname="Léa").player), ACTIONS[:FIRST_RUN])
    expect(heading(guest)).to_have_text("You are 1st so far")
    expect(guest.get_by_role("link", name=f"Replay of {ann}")).to_be_visible()
    expect(host.locator(".standings .racer")).to_have_text(["Léa guest", "You"])
    check_layout(guest)

    host.get_by_text("More", exact=True).click()
    button(host, "Close the race now").click()
    button(host.get_by_role("dialog"), "Close the race now").click()
    expect(guest.locator("[data-stage=results]")).to_be_visible()
