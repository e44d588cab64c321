"""With no network or no server, a page says so and keeps what was on it."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.races.formats.quick import quick_race
from tests.e2e.solo_table import button, expect_stored, from_menu
from tests.support.tables import PORTRAIT
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

# Whether a finger on the element's middle would reach it, as it would not under a dialog.
IS_UPPERMOST = """element => {
  element.style.pointerEvents = "auto";
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_a_form_waits_for_the_connection_with_what_was_typed(site, visit):
    game = solo_game(account())
    page = visit(site, "/play/", game.player, reduced_motion="reduce", **PORTRAIT)
    warning = page.locator(".toast", has_text="No connection")
    expect_stored(page, 0)
    page.context.set_offline(True)
    from_menu(page, "Restart")
    button(page, "Restart").click()
    expect(warning).to_be_visible()

    page.context.set_offline(False)
    page.route("**/healthz", lambda route: route.fulfill(status=502))
    warning.evaluate("toast => toast.remove()")
    button(page, "New game").click()
    page.get_by_label("Four suits").check()
    button(page, "Deal the cards").click()
    assert warning.evaluate(IS_UPPERMOST)

    page.unroute("**/healthz")
    button(page, "Deal the cards").click()
    expect(page.locator("#table")).not_to_have_attribute("data-game", game.public_id)
    assert game.player.games.get(ended_at=None).deal.suits == 4


def test_the_queue_tells_of_a_stopped_server_and_can_be_answered_over_a_dialog(new_site, visit):
    site = new_site()
    game = solo_game(account())
    page = visit(site, "/robots.txt", game.player, reduced_motion="reduce")
    race = quick_race(game.player, 1)
    page.goto(race.get_absolute_url())
    button(page, "Play solo while you wait").click()
    page.wait_for_url("**/play/")  # and for its scripts, since the lobby has a connection too
    queue = page.get_by_role("form", name="Quick race")
    expect(page.locator("[data-connection=open]")).to_be_attached()
    site.stop()
    expect(queue.get_by_text("Connection lost")).to_be_visible()
    expect(queue.get_by_text("Looking for rivals")).to_be_hidden()
    race.seats.update(seen_at=timezone.now() + timedelta(hours=1))  # a restart may outlast a seat
    site.start()
    expect(queue.get_by_text("Looking for rivals")).to_be_visible()

    play(game, ACTIONS)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    rival = account()
    site.race_socket(quick_race(rival, 1), rival)
    button(queue, "Race").click()
    page.wait_for_url(f"**{race.get_absolute_url()}")
