from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.engine.actions import Move, Undo
from game.play import log
from game.races import lifecycle
from tests.e2e.solo_table import button, columns, expect_stored, keys_for, press
from tests.support.tables import catch_up
from tools.harness.players import account, game_in, let_time_pass, play, running_race, solo_game
from tools.harness.processes import wait_until
from tools.harness.winning import ACTIONS

# Presses keys, and counts the cards that stand elsewhere in the very next frame.
PRESS_AND_LOOK = """async codes => {
    const cards = [...document.querySelectorAll("[data-card]")];
    const before = cards.map(card => card.getBoundingClientRect().x);
    for (const code of codes) document.body.dispatchEvent(
        new KeyboardEvent("keydown", {code, key: code.at(-1), bubbles: true, cancelable: true}));
    await new Promise(requestAnimationFrame);
    return cards.filter((card, index) => card.getBoundingClientRect().x !== before[index]).length;
}"""
UNDER_THE_BANNER = """() => {
    const { left, right, top, bottom } = document.querySelector(".notice").getBoundingClientRect();
    return [...document.querySelectorAll("[data-card], .table-control, .board-stock")]
        .filter(part => {
            const box = part.getBoundingClientRect();
            return box.left < right && box.right > left && box.top < bottom && box.bottom > top;
        }).map(part => part.dataset.card ?? part.ariaLabel);
}"""


@pytest.fixture
def game(site):
    return solo_game(account())


@pytest.fixture
def page(site, visit, game):
    page = visit(site, "/robots.txt", game.player)
    page.clock.install()
    page.add_init_script(path=Path(__file__).with_name("solo_link.js"))
    page.goto("/play/")
    expect(page.locator("[data-connection=open]")).to_be_attached()
    return page


def test_play_outruns_a_slow_link_and_survives_a_cut_one(page, game):
    page.evaluate("link.latency = 300")
    codes = [key for action in ACTIONS[:2] for key in keys_for(action)]
    assert page.evaluate(PRESS_AND_LOOK, codes) == 2
    expect_stored(page, 2)

    # The deal is stored, but its answer is lost with the socket.
    page.evaluate("link.deaf = true")
    press(page, ["deal"])
    wait_until(lambda: game.entries.count() == 3, "the deal to be stored")
    page.evaluate("link.cut()")
    expect(page.get_by_text("Connection lost. Reconnecting…")).to_be_visible()
    button(page, "Undo").click()
    page.evaluate("link.deaf = false; link.cut()")
    expect_stored(page, 4)
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    assert len(log.state_of(game).cards.board.stock) == 50
    assert game.entries.count() == 4


def test_a_play_that_has_set_off_reaches_the_server_before_the_undo_that_follows_it(page, game):
    assert page.evaluate(PRESS_AND_LOOK, [*keys_for(ACTIONS[0]), "Keyu"]) == 0
    expect_stored(page, 2)
    assert [type(line.event) for line in log.entries_of(game)] == [Move, Undo]


def test_undos_that_only_the_server_can_work_out_are_redone_as_fast_as_they_are_typed(page, game):
    play(game, ACTIONS[:3])
    expect_stored(page, 3)
    before = columns(page)
    page.evaluate("link.latency = 300")
    page.evaluate(PRESS_AND_LOOK, ["Keyu", "Keyu", "Keyr", "Keyr"])
    expect_stored(page, 7)
    assert columns(page) == before


def test_an_unforeseen_undo_says_that_it_waits_for_a_cut_link_and_lands_once(page, game):
    play(game, ACTIONS[:3])
    expect_stored(page, 3)
    page.evaluate("link.deaf = true; link.cut()")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    note = page.locator(".board-note")
    for key in "uuurd":
        page.keyboard.press(key)
        expect(note).to_have_text("Waiting for the server…")
        page.clock.run_for(10_000)
        expect(note).to_be_hidden()
    page.evaluate("link.deaf = false; link.cut()")
    expect_stored(page, 4)
    assert game.entries.count() == 4


def test_offline_the_clock_runs_on_and_what_needs_the_server_says_so(page, game):
    note, clock = page.locator(".board-note"), page.locator("[data-figure=time]")
    page.evaluate("link.down = true; link.cut()")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    button(page, "Hint").click()
    expect(note).to_have_text("No connection: hints come from the server.")
    button(page, "Pause").click()
    expect(note).to_have_text("No connection: the game cannot be paused.")
    expect(page.locator("[data-card]")).to_have_count(10)
    page.clock.fast_forward(61_000)
    expect(clock).to_have_text("–:––")
    page.evaluate("link.down = false")
    page.clock.fast_forward(11_000)
    expect(clock).to_contain_text("0:")

    button(page, "Pause").click()
    expect_stored(page, 1)
    page.evaluate("link.down = true; link.cut()")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    button(page, "Resume").first.click()
    expect(note).to_have_text("No connection: the game cannot be resumed yet.")
    assert game.entries.count() == 1


@pytest.mark.parametrize("mode", ["solo", "race"])
def test_moves_left_unsent_are_sent_by_the_next_page_and_count_once(page, game, mode):
    if mode == "race":
        race = running_race(game.player, account())
        game = game_in(race, game.player)
        page.goto(f"/races/{race.code}/")
    expect_stored(page, 0)
    expect(page.locator(".game-table [data-connection=open]")).to_be_attached()
    # The first is stored but unanswered. The second never leaves.
    page.evaluate("link.deaf = true")
    press(page, ACTIONS[0])
    wait_until(game.entries.exists, "the move to be stored")
    page.evaluate("link.latency = 1e9")
    press(page, ACTIONS[1])
    expect(page.locator(".game-table")).to_have_attribute("data-seq", "2")
    later, address = page.context.new_page(), page.url
    page.close(run_before_unload=False)

    later.goto(address)
    expect_stored(later, 2)
    assert game.entries.count() == 2
    assert "spider:unsent" not in later.evaluate("Object.keys(localStorage).join()")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (844, 390)])
def test_the_banner_leaves_the_cards_and_the_buttons_in_sight(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("link.deaf = true; link.cut()")
    expect(page.get_by_text("Connection lost")).to_be_in_viewport(ratio=1)
    catch_up(page)
    assert page.evaluate(UNDER_THE_BANNER) == []


def test_a_note_moves_clear_of_a_banner_that_comes_up_over_it(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate("link.down = true; link.cut()")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    button(page, "Hint").click()
    note, banner = page.locator(".board-note"), page.locator(".connection .notice")
    expect(note).to_contain_text("No connection")
    banner.evaluate("banner => { banner.style.height = '12rem'; banner.append('') }")
    box = note.bounding_box()
    assert box["y"] + box["height"] <= banner.bounding_box()["y"]


def test_a_win_made_in_a_cut_that_outlasts_the_race_is_not_passed_off_as_one(page, game):
    race = running_race(game.player, account())
    play(game_in(race, game.player), ACTIONS[:-1])
    page.goto(f"/races/{race.code}/")
    expect(page.locator(".game-table [data-connection=open]")).to_be_attached()
    page.evaluate("link.down = true; link.cut()")
    press(page, ACTIONS[-1])
    expect(page.get_by_text("only counts once the server has received it")).to_be_visible()
    let_time_pass(race, timedelta(days=1))
    lifecycle.sweep()
    expect(page.locator(".race-room")).to_have_attribute("data-stage", "results")
    page.evaluate("link.down = false")
    expect(page.get_by_text("ended before your last moves reached the server")).to_be_visible()


def test_a_link_that_dies_in_silence_is_noticed_and_replaced(page):
    page.evaluate("link.deaf = true")
    press(page, ACTIONS[0])
    page.clock.run_for(3000)
    expect(page.locator(".connection .notice")).to_be_visible()
    page.clock.run_for(8000)
    page.evaluate("link.deaf = false")
    page.clock.run_for(20_000)
    expect_stored(page, 1)
    assert page.evaluate("link.sockets.length") > 1


def test_two_tabs_agree_and_a_move_made_too_late_slides_back_with_its_reason(page, game):
    other = page.context.new_page()
    other.goto("/play/")
    press(other, ACTIONS[0])
    expect_stored(other, 1)
    expect_stored(page, 1)
    assert columns(page) == columns(other)

    page.evaluate("link.deaf = true")
    play(game, [["deal"]])
    expect_stored(other, 2)
    press(page, ACTIONS[1])
    page.evaluate("link.deaf = false; link.cut()")
    expect(page.locator(".board-note")).to_contain_text("moved on in another window")
    expect_stored(page, 2)
    assert columns(page) == columns(other)


def test_signing_out_in_another_tab_takes_the_game_off_this_one(page, game):
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main [type=submit]").click()
    expect(page.get_by_role("heading", name="You have been signed out")).to_be_visible()


def test_a_session_that_ends_while_the_link_is_down_is_noticed_when_it_is_back(page, game):
    page.evaluate("link.down = true; link.cut()")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.context.clear_cookies()
    page.evaluate("link.down = false")
    expect(page.get_by_role("heading", name="You have been signed out")).to_be_visible()
