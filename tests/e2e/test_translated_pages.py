"""Pages that the browser translates into a language of its own."""

from pathlib import Path

from playwright.sync_api import expect

from tests.e2e.solo_table import expect_stored, press
from tools.harness.players import account, game_in, play, running_race, solo_game
from tools.harness.winning import ACTIONS

TRANSLATOR = Path(__file__).with_name("translator.js").read_text()


def test_a_table_s_figures_run_and_its_ranks_and_codes_stay(site, visit):
    page = visit(site, "/play/", solo_game(account()).player)
    expect_stored(page, 0)
    page.evaluate(TRANSLATOR)
    press(page, ACTIONS[0])
    expect(page.locator(".table-status div").nth(1)).to_have_text("«Moves»1")
    page.get_by_label("Unseen cards").click()
    expect(page.get_by_role("columnheader").first).to_have_text("K")
    page.get_by_label("This game").click()
    page.get_by_text("«Fair shuffle»").click()
    expect(page.locator(".fingerprint")).to_contain_text("«Fingerprint»")
    expect(page.locator(".fingerprint code").first).not_to_contain_text("«")


def test_a_race_s_texts_come_change_and_go_and_its_names_stay(site, visit):
    player, rival = account(), account()
    race = running_race(player, rival)
    page = visit(site, f"/races/{race.code}/", player)
    expect_stored(page, 0)
    page.evaluate(TRANSLATOR)
    row = page.locator(".standings li:not(.you)")
    expect(row.locator(".standing-outcome")).to_have_text("«Away»")
    turned = play(game_in(race, rival), ACTIONS[:3]).best.turned
    expect(row.locator(".standing-figures span")).to_have_text(f"«{turned} cards»")
    expect(row.locator(".race-name")).to_have_text(rival.username)
    expect(page.locator(".live-status")).to_contain_text(f"{rival.username}« is ")
    visit(site, f"/races/{race.code}/", rival)
    expect(row.locator(".standing-outcome")).to_be_empty()
