from playwright.sync_api import expect

from game.engine.deals import deal
from game.engine.records import read_record
from game.play import dealing, starting
from tests.e2e.solo_table import button, expect_stored, from_menu
from tests.support.accessibility import serious_violations
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

FACES = "cards => cards.map(card => card.dataset.card).sort()"


def test_a_stranger_steps_through_a_win_downloads_it_and_plays_on(site, visit):
    game, stranger = solo_game(account()), account()
    actions = [*ACTIONS[:12], ["undo"], *ACTIONS[11:]]
    play(game, actions)
    page = visit(site, f"/games/{game.public_id}/replay/#11", stranger)
    slider, cards = page.get_by_role("slider"), page.locator("[data-card]")
    expect(slider).to_have_value("11")
    before_deal = cards.count()
    page.keyboard.press("ArrowRight")
    expect(cards).to_have_count(before_deal + 10)
    button(page, "Next move").click()
    expect(cards).to_have_count(before_deal)
    assert serious_violations(page) == []

    page.get_by_label("Speed").select_option("16")
    button(page, "Play the replay").click()
    expect(slider).to_have_value(str(len(actions)))
    expect(button(page, "Play on from here")).to_be_disabled()

    page.get_by_text("More", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert len(read_record(download.value.path().read_bytes()).actions) == len(actions)

    page.evaluate("location.hash = '#40'")
    expect(slider).to_have_value("40")
    slider.fill("30")
    expect(page.get_by_text(f"30/{len(actions)}")).to_be_visible()
    shown = cards.evaluate_all(FACES)
    button(page, "Play on from here").click()
    expect_stored(page, 0)
    assert cards.evaluate_all(FACES) == shown
    assert not starting.unfinished_solos(stranger).first().ranked
    from_menu(page, "Share")
    expect(page.get_by_text("The link gives its opening")).to_be_visible()


def test_cards_that_came_with_no_seed_offer_no_fingerprint_and_no_challenge(site, visit):
    game = starting.start_practice(account(), dealing.no_deal(1), deal("any", 1))
    page = visit(site, "/play/", game.player)
    button(page, "This game").click()
    expect(button(page, "Share")).to_be_visible()
    expect(button(page, "Fair shuffle")).to_have_count(0)
    button(page, "Share").click()
    expect(page.get_by_text("Let a friend watch")).to_be_visible()
    expect(page.get_by_text("Challenge a friend")).to_have_count(0)
