"""A double click acts once, and the settings form saves what was changed."""

import secrets

from playwright.sync_api import expect

from game.races.models import Race
from tests.e2e.solo_table import button, expect_stored, from_menu
from tests.support.tables import catch_up, sit_down
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

VANISHING_BUTTON = """() => {
  const button = document.body.appendChild(document.createElement("button"));
  button.textContent = "Vanish";
  button.style.cssText = "position: fixed; inset: 0; width: 100%; z-index: 9999";
  button.onclick = () => button.remove();
}"""


def hold_posts(page):
    """Each POST gets "no content", so that the page stays as it is while it waits for a server."""
    bodies = []

    def answer(route):
        if route.request.method != "POST":
            return route.fallback()
        bodies.append(route.request.post_data)
        return route.fulfill(status=204)

    page.route("**/*", answer)
    return bodies


def test_a_double_click_makes_one_account_and_one_room_and_back_frees_the_form(site, visit):
    page, name = visit(site, "/accounts/signup/"), f"twice-{secrets.token_hex(3)}"
    page.locator("[name=username]").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill("correct horse battery")
    page.locator("main [type=submit]").dblclick(delay=30)
    expect(page.locator(".nav-account")).to_have_text(name)

    page.goto("/races/")
    for count in (1, 2):
        page.locator("#open .primary").dblclick(delay=30)
        expect(page.locator(".race-name")).to_be_visible()
        assert Race.objects.filter(seats__player__username=name).count() == count
        page.go_back()


def test_a_form_added_later_waits_keeps_its_button_s_value_and_is_freed(site, visit):
    page = visit(site, "/rules/")
    sent = hold_posts(page)
    form = """<form id="late" method="post"></form>
    <button class="button" form="late" name="step" value="7">Go</button>"""
    page.evaluate("form => document.body.insertAdjacentHTML('afterbegin', form)", form)
    go = button(page, "Go")
    with page.expect_response("**/rules/"):
        go.press("Enter")
    expect(go).to_have_attribute("aria-busy", "true")
    go.press("Enter")
    go.click()
    # As the browser does when it keeps a page for Back, which it will not under automation.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert go.get_attribute("aria-busy") is None
    go.evaluate("go => go.value = 8")
    with page.expect_response(lambda response: response.request.post_data == "step=8"):
        go.click()
    assert sent == ["step=7", "step=8"]


def click_twice(page, target, outcome):
    """A double click whose first half has had its outcome before the second."""
    catch_up(page)  # a new table places its buttons a frame late
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(outcome).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    catch_up(page)


def test_a_second_click_presses_only_a_button_that_has_not_changed(site, visit):
    game = solo_game(account())
    play(game, ACTIONS[:2])
    page = visit(site, "/play/", game.player)
    click_twice(page, button(page, "Undo"), page.locator("[data-seq='3']"))
    expect_stored(page, 4)
    click_twice(page, button(page, "Pause"), page.get_by_text("Paused", exact=True))
    expect_stored(page, 5)
    click_twice(page, button(page, "This game"), page.get_by_role("dialog"))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_second_click_does_not_play_the_card_that_was_under_a_button(site, visit):
    seat = sit_down(visit, site, "5S", "6S")
    page, point = seat.page, seat.point(0)
    page.evaluate(VANISHING_BUTTON)
    page.mouse.dblclick(*point)
    catch_up(page)
    expect(button(page, "Vanish")).to_have_count(0)
    expect_stored(page, 0)


def test_a_download_leaves_its_form_ready(site, visit):
    page = visit(site, "/robots.txt", account())
    page.clock.install()
    page.goto("/accounts/")
    export = page.locator("[action$='/export/'] button")
    for _ in range(2):
        with page.expect_download():
            export.click()
        page.clock.run_for(2000)
        assert export.get_attribute("aria-busy") is None


def test_settings_changed_in_two_places_add_up_and_a_failed_one_is_taken_back(site, visit):
    player = account()
    page = visit(site, "/settings/", player)
    table = visit(site, "/play/", player)
    from_menu(table, "Settings")
    table.get_by_label("Four-colour deck").check()
    expect(table.get_by_text("Saved.")).to_be_visible()
    page.get_by_label("Dark").check()
    expect(page.get_by_label("Four-colour deck")).to_be_checked()
    player.refresh_from_db()
    assert player.preferences == {"four_colour": True, "theme": "dark"}

    page.context.set_offline(True)
    for label in ("Large print", "Light"):
        page.get_by_label(label).click()
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        expect(page.get_by_label(label)).not_to_be_checked()
    expect(page.get_by_label("Dark")).to_be_checked()
