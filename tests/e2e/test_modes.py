"""Every mode of game at the table, which offers just what the mode's row of `RULES` allows."""

import re

import pytest
from playwright.sync_api import expect

from game.accounts.zones import UTC_ZONE
from game.dailies import attempts, days
from game.engine.actions import DealRow
from game.engine.records import Circumstances, Record
from game.play import importing
from game.play.modes import RULES
from tests.e2e.solo_table import button, choose_and_confirm, columns, expect_stored, press
from tools.harness import winning
from tools.harness.players import account, game_in, play, room, running_race, solo_game, start_run


def race_game(player, **terms):
    """Against a rival who has already stopped, without a move."""
    race = running_race(player, rival := account(), **terms)
    play(game_in(race, rival), [["stop"]])
    return game_in(race, player)


def daily_game(player):
    game = attempts.attempt_today(player, 1)
    winning.rig(game.deal)
    return game


def later_try(player):
    game = attempts.later_try(player, days.FIRST_DAY, 1, UTC_ZONE)
    winning.rig(game.deal)
    return game


def imported_game(player):
    record = Record(suits=1, seed=winning.SEED, actions=[DealRow()])
    return importing.store(player, importing.replay(record, Circumstances()))


# How to start a game of each mode, and the heading of its result once its player has stopped.
MODES = {
    "solo": (solo_game, "Game over"),
    "strict": (lambda player: solo_game(player, strict=True), "Game over"),
    "daily": (daily_game, "Game over"),
    "later_try": (later_try, "Game over"),
    "race": (race_game, "You won the race!"),
    "sprint": (lambda player: race_game(player, goal=1), "You won the race!"),
    "anytime": (
        lambda player: start_run(room(player, days=1), player),
        "You are the first to play",
    ),
    "imported": (imported_game, "Game over"),
}


@pytest.mark.parametrize("mode", RULES)
def test_the_table_follows_the_rules_of_the_mode(mode, site, visit):
    rules, (start, result) = RULES[mode], MODES[mode]
    player = account()
    player.preferences = {"warn_before_deal": True}
    player.save()
    game = start(player)
    assert game.mode == mode
    page = visit(site, (game.seat.race if rules.in_race else game).get_absolute_url(), player)

    if not rules.on_trust:  # such a game is over by the time it arrives
        opening = columns_at(page, 0)
        if rules.strict:
            press_stray_keys(page)
        else:
            move_undo_and_take_a_hint(page, opening)
        expect(button(page, "Pause")).to_have_count(int(rules.pauses))
        if rules.pauses:
            pause_and_resume(page)
        deal_with_a_useful_move_left(page, asks=not rules.in_race, presses=1 + rules.strict)
        check_that_a_reload_changes_nothing(page)
        if rules.in_race:
            expect(button(page, "This game")).to_have_count(0)  # the menu, with its restart
            button(page, "Stop racing").click()
            button(page, "I’m stuck").click()
        else:
            restart_if_offered(page, opening, offered=rules.alone or rules.daily)
            choose_and_confirm(page, "End the game")

    expect(page.get_by_role("heading", name=result)).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name=result)).to_be_visible()
    expect(page.locator(".table-control:enabled").filter(has_not_text="Rules")).to_have_count(0)
    assert set(player.games.values_list("outcome", flat=True)) == {"stopped"}


def columns_at(page, seq):
    expect_stored(page, seq)
    return columns(page)


def move_undo_and_take_a_hint(page, opening):
    press(page, winning.ACTIONS[0])
    assert columns_at(page, 1) != opening
    button(page, "Undo").click()
    assert columns_at(page, 2) == opening
    button(page, "Hint").click()
    expect(page.locator(".board [role=log]")).to_contain_text("Hint:")
    press(page, winning.ACTIONS[0])
    expect_stored(page, 4)


def press_stray_keys(page):
    press(page, winning.ACTIONS[0])
    expect(button(page, "Hint")).to_have_count(0)
    for key, answer in (("h", "Hints are off"), ("u", "cannot undo")):
        page.keyboard.press(key)
        expect(page.locator(".board [role=log]")).to_contain_text(answer)
    page.locator(".board-stock").focus()  # as a click on it does
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator(".board [role=log]")).to_contain_text("Press again to deal.")
    page.keyboard.press("Escape")
    expect(page.locator(".board-note")).to_be_hidden()
    page.keyboard.press("d")
    expect(page.locator(".board-note")).to_have_text("Press again to deal.")
    button(page, "New game").focus()
    for _ in range(2):  # held, as well as pressed twice
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.get_by_role("dialog", name="New game")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    for seq, action in enumerate(winning.ACTIONS[1:4], start=1):
        expect_stored(page, seq)
        press(page, action)
    expect_stored(page, 4)


def pause_and_resume(page):
    button(page, "Pause").click()
    expect(page.locator("[data-card]")).to_have_count(0)
    button(page.locator(".board-cover"), "Resume").click()
    expect_stored(page, 6)


def deal_with_a_useful_move_left(page, *, asks, presses):
    """In a race, the question would cost time against a rival."""
    press(page, *[["deal"]] * presses)
    if asks:
        button(page.get_by_role("dialog", name="Deal now?"), "Deal anyway").click()
    expect(page.locator(".board-stock")).to_have_accessible_name(re.compile("4 deals left"))
    expect(page.locator(".game-table")).to_have_attribute("data-settled", "true")


def check_that_a_reload_changes_nothing(page):
    before, seq = columns(page), page.locator(".game-table").get_attribute("data-seq")
    page.reload()
    assert columns_at(page, seq) == before


def restart_if_offered(page, opening, *, offered):
    button(page, "This game").click()
    expect(button(page, "End the game")).to_be_visible()
    expect(button(page, "Restart")).to_have_count(int(offered))
    page.keyboard.press("Escape")
    if offered:
        with page.expect_navigation():
            choose_and_confirm(page, "Restart")
        assert columns_at(page, 0) == opening
        press(page, winning.ACTIONS[0])
        expect_stored(page, 1)
