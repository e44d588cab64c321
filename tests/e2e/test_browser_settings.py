"""Pages under a browser's own settings, and on screens of unusual shapes."""

import pytest
from playwright.sync_api import expect

from tests.support.tables import LANDSCAPE, PORTRAIT, come_to_rest, sit_down
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

NOTCH = {"left": 47, "right": 47, "bottom": 21}
UNDER_THE_NOTCH = """({ left, right, bottom }) => [...document.querySelectorAll("a, button, h1, p")]
  .filter(part => {
    const box = part.getBoundingClientRect();
    const low = document.querySelector(".full-window") && box.bottom > innerHeight - bottom;
    return box.width > 1 && (box.left < left || box.right > innerWidth - right || low);
  })
  .map(part => part.outerHTML.slice(0, 80))"""


def command(page, name, **parameters):
    page.context.new_cdp_session(page).send(name, parameters)


def test_every_kind_of_choice_shows_in_forced_colours(site, visit):
    player = account()
    play(solo_game(player), ACTIONS)
    unmark = "part => part.removeAttribute('aria-current')"
    choices = [
        ("/races/?days=3", ".segmented > :has(:checked)", "part => part.control.checked = false"),
        ("/leaderboards/", ".site-nav [aria-current]", unmark),
        ("/leaderboards/", ".tabs [aria-current]", unmark),
        ("/leaderboards/", ".segmented [aria-current]", unmark),
        ("/leaderboards/", "tr.you", "part => part.classList.remove('you')"),
    ]
    page = visit(site, "/rules/", player, forced_colors="active")
    for path, selector, undo in choices:
        page.goto(path)
        part = page.wait_for_selector(selector)
        chosen = part.screenshot()
        part.evaluate(undo)
        assert part.screenshot() != chosen, selector


@pytest.mark.parametrize("setting", ["automatic dark mode", "forced colours"])
def test_cards_keep_their_colours(setting, site, visit):
    page = sit_down(visit, site, "5S", "6H", color_scheme="dark").page
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    come_to_rest(page)

    def faces():
        boxes = [page.locator(f"[data-card='{card}']").bounding_box() for card in ("5S", "6H")]
        inner = [{"x": box["x"] + 8, "y": box["y"] + 8, "width": 60, "height": 90} for box in boxes]
        return [page.screenshot(clip=box) for box in inner]

    before = faces()
    if setting == "forced colours":
        page.emulate_media(forced_colors="active")
    else:
        command(page, "Emulation.setAutoDarkModeOverride", enabled=True)
    come_to_rest(page)
    assert faces() == before


def test_spades_turn_white_where_dark_mode_cannot_be_declined(site, visit):
    page = sit_down(visit, site, "5S", color_scheme="light").page
    front = page.locator("[data-card='5S'] > svg")
    expect(front).to_have_css("color", "rgb(22, 24, 29)")
    command(page, "Emulation.setAutoDarkModeOverride", enabled=True)
    expect(front).to_have_css("color", "rgb(255, 255, 255)")


def test_a_page_that_is_zoomed_in_can_be_pinched_back_on_the_felt(site, visit):
    page = sit_down(visit, site, "5S", **PORTRAIT).page
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})
    page.wait_for_function("visualViewport.scale === 2")
    for kind, gap in [("touchStart", 80), *(("touchMove", gap) for gap in range(70, 0, -10))]:
        fingers = [{"id": 0, "x": 90 - gap, "y": 250}, {"id": 1, "x": 90 + gap, "y": 250}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("visualViewport.scale < 1.5")


def test_pages_keep_clear_of_a_notch_and_their_text_is_not_inflated(site, visit):
    page = sit_down(visit, site, "5S", **LANDSCAPE).page
    command(page, "Emulation.setSafeAreaInsetsOverride", insets=NOTCH)
    come_to_rest(page)
    assert page.evaluate(UNDER_THE_NOTCH, NOTCH) == []
    page.goto("/rules/")
    assert page.evaluate(UNDER_THE_NOTCH, NOTCH) == []
    # Safari knows only the prefixed property, which Chromium takes for the plain one.
    styles = page.locator("link[href*=site-css]").get_attribute("href")
    assert "-webkit-text-size-adjust:100%" in page.request.get(styles).text()


def test_text_and_controls_grow_on_a_4k_screen(site, visit):
    page = sit_down(visit, site, "5S", viewport={"width": 1920, "height": 1080}).page

    def heights():
        come_to_rest(page)
        parts = (".brand span", ".table-control", "#header-tools .button")
        return [page.locator(part).last.bounding_box()["height"] for part in parts]

    before = heights()
    page.set_viewport_size({"width": 3840, "height": 2160})
    assert all(large > 1.5 * small for small, large in zip(before, heights(), strict=True))


@pytest.mark.parametrize(("locale", "words"), [("en-GB", "too old"), ("fr-FR", "trop ancien")])
def test_a_browser_that_lacks_a_feature_is_told_that_it_is_too_old(locale, words, site, visit):
    page = visit(site, "/rules/", locale=locale)
    expect(page.locator(".old-browser")).to_be_hidden()

    def without_has(route):
        styles = route.fetch().text().replace(":has(", ":unheard-of(")
        route.fulfill(body=styles, content_type="text/css")

    page.route("**/site-css-*.css", without_has)
    page.reload()
    expect(page.get_by_text(words)).to_be_in_viewport()
