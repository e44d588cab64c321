"""The front page's table, and playing solo in the quick-race queue."""

from playwright.sync_api import expect

from game.races.formats.quick import GATHERING
from game.races.models import Race
from tests.e2e.race_page import PHONE, check_layout, expect_cards, skip_countdown
from tests.e2e.solo_table import button, expect_stored
from tests.races.staging import age_lobby
from tests.support.accessibility import serious_violations
from tools.harness.players import account, play, room, running_race, solo_game
from tools.harness.winning import ACTIONS


def test_a_still_replay_gives_way_to_a_live_race_that_seats_nobody(new_site, visit):
    page = visit(new_site(), "/")
    expect(page.locator("#showcase [data-card]").first).to_be_visible()
    expect(button(page, "Pause")).to_have_attribute("aria-pressed", "true")
    check_layout(page)
    with page.expect_websocket() as opened:
        race = running_race(account(), account(), public=True)
    assert opened.value.url.endswith(f"/ws/races/{race.code}/tv/")
    expect(page.locator("#showcase-caption")).to_contain_text("Live")
    expect(page.locator("#showcase [data-card]")).to_have_count(10)


def test_a_solo_player_is_asked_when_a_rival_comes_and_keeps_their_game(new_site, visit):
    site, ann = new_site(), account("ann")
    play(solo_game(ann), ACTIONS[:3])
    waiting = visit(site, "/", ann, **PHONE)
    waiting.get_by_role("button", name="1 suit").click()
    button(waiting, "Play solo while you wait").click()
    expect_stored(waiting, 3)
    check_layout(waiting)

    rival = visit(site, "/races/")
    rival.get_by_role("button", name="1 suit").click()
    button(waiting, "Race").click()
    expect(waiting.locator(".race-room")).to_be_visible()
    age_lobby(Race.objects.get(), GATHERING)
    skip_countdown(Race.objects.get())
    expect_cards(waiting)
    expect_cards(rival)
    waiting.goto("/play/")
    expect_stored(waiting, 3)
    expect(waiting.locator("#queue")).to_have_count(0)


def test_a_returning_player_sees_their_table_and_a_tap_on_it_goes_on_with_the_game(site, visit):
    play(solo_game(ann := account()), ACTIONS[:3])
    page = visit(site, "/", ann, **PHONE)
    expect(page.locator("#your-table [data-card]").first).to_be_visible()
    assert serious_violations(page) == []
    page.locator("#your-table").click(force=True)  # the link lies over it
    expect_stored(page, 3)


def test_a_rooms_row_opens_the_room_except_on_its_button(site, visit):
    race = room(account())
    page = visit(site, "/", race.host)
    page.get_by_role("link", name="Close the room").click()
    page.wait_for_url(f"**{race.get_absolute_url()}leave/")
