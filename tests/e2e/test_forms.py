"""Every form is sent once, and the settings form saves what was changed."""

import secrets

from playwright.sync_api import expect

from game.races.models import Race
from tests.e2e.solo_table import button, from_menu
from tests.support.players import account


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
    expect(page.get_by_role("link", name=name)).to_be_visible()

    page.goto("/races/")
    for count in (1, 2):
        page.locator("#open .primary").dblclick(delay=30)
        expect(page.locator(".race-name")).to_be_visible()
        assert Race.objects.filter(seats__player__username=name).count() == count
        page.go_back()


def test_a_form_added_later_waits_keeps_its_button_s_value_and_is_freed(site, visit):
    page = visit(site, "/rules/")
    sent = hold_posts(page)
    form = '<form method="post"><button class="button" name="step" value="7">Go</button></form>'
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
    table = visit(site, "/play/", player, reduced_motion="reduce")
    from_menu(table, "Settings")
    table.get_by_label("Four-colour deck").check()
    expect(table.get_by_text("Saved.")).to_be_visible()
    page.get_by_label("Dark").check()
    expect(page.get_by_label("Four-colour deck")).to_be_checked()
    player.refresh_from_db()
    assert player.preferences == {"four_colour": True, "theme": "dark"}

    page.context.set_offline(True)
    for label in ("Hide the timer", "Light"):
        page.get_by_label(label).click()
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        expect(page.get_by_label(label)).not_to_be_checked()
    expect(page.get_by_label("Dark")).to_be_checked()
