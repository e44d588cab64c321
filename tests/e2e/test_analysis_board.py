from django.utils import timezone
from playwright.sync_api import expect

from game.analysis.models import Evaluation, Job, Variation
from game.engine.visible import VisiblePosition
from game.play import log
from tests.analysis.work import coached, dealt_away, lost_game, run_tasks, search_once
from tests.e2e.solo_table import button, expect_stored, from_menu, press
from tests.mind.positions import FORK
from tests.support.accessibility import serious_violations
from tools.harness.players import account, play, solo_game
from tools.harness.processes import wait_until
from tools.harness.table import Seat
from tools.harness.winning import ACTIONS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def evaluate(page, game, board):
    """Does the worker's part, once the page has asked about this board."""
    in_this_test = Evaluation.objects.filter(asked_at__gte=game.started_at)
    asked = in_this_test.filter(position=str(VisiblePosition.of(board)), due_at__isnull=False)
    wait_until(asked.exists, "the page to ask")
    while search_once():
        pass
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "4")


def test_a_player_tries_a_line_on_their_game_notes_it_and_a_friend_opens_its_link(site, visit):
    player = account()
    game = lost_game(player)
    page = visit(site, f"/games/{game.public_id}/replay/#2", player)
    slider = page.get_by_role("slider")
    expect(slider).to_have_value("2")
    button(page, "Analysis").click()
    evaluate(page, game, FORK)
    expect(page.locator(".outlook-chance")).to_contain_text("%")
    expect(page.locator(".outlook-lines > li").first).to_be_visible()

    Seat(page).drag(1, 1, 8)
    moves = page.locator(".variations .moves button")
    expect(moves).to_have_text(["5♠\ufe0e on 6♠\ufe0e"])
    slider.focus()  # which leaves the board its keys
    for _ in range(2):
        press(page, ["move", 5, 1, 9])
        expect(moves).to_have_count(2)
        page.keyboard.press("u")
        expect(moves).to_have_count(1)
    page.get_by_label("Your note").fill("The <other> five")
    noted = Variation.objects.filter(author=player, note="The <other> five")
    wait_until(noted.exists, "the note to be saved")
    assert not serious_violations(page)
    link = page.get_by_label("Link to this variation").input_value()
    button(page, "Back to the game").click()
    expect(slider).to_have_attribute("aria-valuetext", "Move 2 of 4")
    moves.click()
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "Move 1 of 4")

    friend = visit(site, link, **PHONE)
    expect(friend.locator(".variations h3")).to_have_text(f"Move 3 by {player.username}")
    expect(friend.get_by_text("The <other> five")).to_be_visible()
    expect(friend.get_by_role("slider")).to_have_attribute("max", "1")

    page.goto(f"/games/{game.public_id}/analysis/")
    assert player.variations.count() == 1
    moves.click()
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    wait_until(lambda: not noted.exists(), "the variation to go")


def test_two_tabs_that_write_on_one_variation_both_keep_their_note(site, visit):
    player = account()
    path = f"/games/{lost_game(player).public_id}/analysis/#2"
    first = visit(site, path, player)
    Seat(first).drag(1, 1, 8)
    wait_until(player.variations.exists, "the variation to be saved")
    second = visit(site, path, player)
    second.locator(".variations .moves button").click()
    for tab, note in ((first, "One"), (second, "Two")):
        tab.get_by_label("Your note").fill(note)
        wait_until(player.variations.filter(note=note).exists, "the note to be saved")
    first.goto("/")
    first.goto(path)
    expect(first.locator(".variation-note")).to_have_text(["Two", "One"])


def test_a_strict_game_shown_for_advice_is_lost_and_its_link_stops_at_a_hidden_card(site, visit):
    player = account()
    game = solo_game(player, strict=True)
    page = visit(site, "/play/", player)
    expect_stored(page, 0)
    from_menu(page, "Share")
    expect(page.get_by_text("shown for advice counts as lost")).to_be_visible()
    expect(page.get_by_label("Link to this position")).to_have_count(0)
    button(page, "Ask for advice anyway").click()
    link = page.get_by_label("Link to this position").input_value()
    expect_stored(page, 1)
    assert log.state_of(game).seed_shown
    assert link.endswith(f"/positions/{VisiblePosition.of(game.opening())}/")

    page.goto(f"{link}analysis/")
    expect(page.get_by_role("alert")).to_contain_text("a game that you are still playing")

    friend = visit(site, link, **PHONE)
    expect(friend.locator("[data-card]")).to_have_count(10)
    friend.locator(".board-stock").tap()
    expect(friend.get_by_text("A hidden card comes next")).to_be_visible()
    button(friend, "Show the analysis").click()
    evaluate(friend, game, game.opening())
    expect(friend.locator(".outlook-lines > li")).to_have_count(3)

    play(game, ACTIONS)
    page.goto(game.get_absolute_url())
    expect(page.get_by_role("dialog", name="Game over")).to_contain_text("Counts as a loss")


def test_a_position_is_set_up_with_the_buttons_and_a_mistake_is_named(site, visit):
    page = visit(site, f"/positions/?from={VisiblePosition.of(FORK)}", **PHONE)
    expect(page.locator("[data-card]")).to_have_count(10)
    button(page, "Erase the last card").tap()
    expect(page.locator("[data-card]")).to_have_count(9)
    button(page, "Analyse").tap()
    expect(page.get_by_text("Give this column a face-up card")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(9)
    for key in ("8", "♠"):
        button(page, key).tap()
    expect(page.locator("[data-card]")).to_have_count(10)
    assert not serious_violations(page)
    button(page, "Analyse").tap()
    page.wait_for_url(f"**/positions/{VisiblePosition.of(FORK)}/analysis/")


def test_a_drill_is_missed_and_then_passed_with_the_better_line(site, visit):
    player = account()
    coached(dealt_away(player))
    drill = player.drills.earliest("pk")
    player.drills.filter(pk=drill.pk).update(due_at=timezone.now())
    page = visit(site, "/", player)
    page.get_by_role("link", name="A drill is due").click()
    expect(button(page, "Show the answer")).to_be_visible()
    tries = Job.objects.filter(drill=drill)
    page.keyboard.press("d")
    wait_until(tries.exists, "the page to ask")
    run_tasks()
    expect(page.get_by_text("Not yet.")).to_be_visible()
    expect(page.get_by_text("The better line ")).to_be_visible()
    assert not serious_violations(page)

    page.keyboard.press("u")
    table = Seat(page)
    for number, action in enumerate(tries.get().findings["best"]):
        expect(page.get_by_role("slider")).to_have_value(str(number))
        table.type_action(action)
    wait_until(lambda: tries.count() == 2, "the page to ask again")
    run_tasks()
    expect(page.get_by_text("Well played!")).to_be_visible()
    button(page, "Try again").click()
    expect(page.get_by_role("slider")).to_have_value("0")
    button(page, "Show the answer").click()
    wait_until(lambda: tries.count() == 3, "the page to ask for the answer")
    run_tasks()
    expect(page.get_by_text("Here is the best line.")).to_be_visible()
    page.get_by_role("link", name="Next drill").click()
    expect(page.get_by_role("heading", name="No drill is due")).to_be_visible()
