"""What someone who has never played is shown, and a player is not."""

from playwright.sync_api import expect

from game.races import lobby
from tests.e2e.race_page import PHONE, check_layout, expect_cards, skip_countdown
from tests.e2e.solo_table import button, expect_stored, press
from tools.harness.players import account, play, room, solo_game
from tools.harness.table import Seat
from tools.harness.winning import ACTIONS


def has_played(name):
    game = solo_game(account(name))
    play(game, [["deal"], ["stop"]])
    return game.player


def test_an_invitation_teaches_until_the_race_starts(site, visit):
    ann = has_played("ann")
    race = room(ann)
    host = visit(site, race.get_absolute_url(), ann)
    friend = visit(site, race.invitation_url, **PHONE)
    expect(friend.locator(".banner-inviter")).to_have_text(f"{ann.username} invites you")
    check_layout(friend)
    button(friend, "Join, and learn in one minute").click()
    table = Seat(friend, touch=True)
    table.tap(table.point(3))
    expect(friend.locator(".lesson-steps > .is-current")).to_contain_text("Drag the Queen")
    expect(host.locator(".lobby-seats")).to_contain_text("Learning")
    expect(host.locator(".lesson-offer")).to_have_count(0)

    button(friend, "Leave the lesson").click()
    expect(host.locator(".lobby-seats")).not_to_contain_text("Learning")
    button(friend, "Learn in one minute").click()
    expect(host.locator(".lobby-seats")).to_contain_text("Learning")
    lobby.start(race.pk, ann.pk)
    skip_countdown(race)
    expect_cards(friend)
    expect(friend.locator(".lesson")).to_have_count(0)


def test_a_first_game_gives_each_tip_once_and_any_table_has_the_rules_beside_it(site, visit):
    page = visit(site, "/play/", solo_game(account()).player, **PHONE)
    tip = page.locator(".board-callout")
    expect(tip).to_contain_text("Tap a card")
    press(page, ACTIONS[0])
    expect_stored(page, 1)
    expect(tip).to_contain_text("That’s a run")
    page.reload()
    expect(tip).to_contain_text("That’s a run")

    page = visit(site, "/play/", solo_game(has_played("bob")).player, **PHONE)
    button(page, "Rules").click()
    expect(page.get_by_role("region", name="Rules")).to_contain_text("King down to Ace")
    check_layout(page)
    press(page, ACTIONS[0])
    expect_stored(page, 1)
    expect(page.locator(".board-callout")).to_be_hidden()
