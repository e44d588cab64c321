"""The big screen with more racers than one column holds."""

from datetime import timedelta

from playwright.sync_api import expect

from game.accounts.guests import create_guest
from game.races import lifecycle, lobby
from tools.harness.players import account, let_time_pass, room

CUT_NAMES = """names => names
    .filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"""


def test_21_names_are_whole_and_the_code_is_in_view_at_every_stage(site, visit):
    host = account("host")
    race = room(host, rounds=3, goal=1)
    for number in range(20):
        lobby.join(race.pk, create_guest().pk, f"Christopher {number}")
    screen = visit(site, "/tv", viewport={"width": 1280, "height": 720})
    screen.get_by_label("Room code").fill(race.code.lower())
    screen.keyboard.press("Enter")

    def expect_names_and_code(listing):
        names = screen.locator(f"{listing} .race-name")
        expect(names).to_have_count(21)
        assert names.evaluate_all(CUT_NAMES) == []
        expect(screen.get_by_text(race.code)).to_be_in_viewport(ratio=1)

    expect_names_and_code(".screen-names")
    lobby.start(race.pk, host.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    expect_names_and_code(".screen-order")
    let_time_pass(race, timedelta(hours=1))
    expect_names_and_code(".match-table")
