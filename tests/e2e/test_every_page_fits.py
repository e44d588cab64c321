"""Nothing is clipped on any page, on a phone, a laptop or a 4K screen."""

import re

import pytest
from django.conf import settings
from django.contrib.auth.hashers import make_password
from playwright.sync_api import expect

from tests.support.clipping import WINDOWS, clipped, layout_resizer
from tools.harness.players import account, solo_game
from tools.harness.routes import Sample, addresses

LANGUAGES = [code for code, _ in settings.LANGUAGES]
PHONE = {"viewport": {"width": 360, "height": 640}}
DRAWN = """() => !document.querySelector(".spinner[role=img]") && (
  !document.querySelector(".full-window") || document.querySelector("[data-card], main h1"))"""
LINES_OF_TEN = """() => {
  const range = document.createRange();
  const cells = [...document.querySelectorAll(".unseen-cards th")];
  range.selectNodeContents(cells.find(cell => cell.textContent === "10"));
  return range.getClientRects().length;
}"""


def page_at(address, request):
    """What tells the page at an address from the others, or None if there is no page."""
    response = request.get(address.path)
    if not response.body().lstrip().lower().startswith(b"<!doctype html"):
        return None
    return response.url.partition("?")[0] if response.ok else heading_of(response.text())


def heading_of(html):
    return re.search(r"<h1.*?</h1>", html, re.DOTALL)[0]


def test_nothing_is_clipped_on_any_page_in_any_language(new_site, visit):
    site, sample = new_site(), Sample()
    # Not `set_password`, which would revoke the sample's token.
    sample.player.password = make_password("to be offered a change of it")
    sample.player.save()
    tabs = {
        name: visit(site, "/robots.txt", sample.visitors[name], **PHONE)
        for name in ("account", "nobody", "staff")
    }
    resizers = {name: layout_resizer(page) for name, page in tabs.items()}

    def faults_at(path, name, language):
        page, resize = tabs[name], resizers[name]
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": site.url}
        page.context.add_cookies([cookie])
        resize(PHONE["viewport"])
        page.goto(path)
        if not page.evaluate(DRAWN):  # most pages are, and this is much cheaper than a wait
            page.wait_for_function(DRAWN)
        languages_shown.add(page.evaluate("document.documentElement.lang"))
        return clipped(page, resize=resize)

    seen, faults, languages_shown = set(), {}, set()
    for address in addresses(sample):
        for name in ["staff"] if address.path.startswith("/admin/") else ["account", "nobody"]:
            found = page_at(address, tabs[name].request)
            # A room is one page for its racers, and another for those who watch.
            key = (found, name if "code" in address.values else None)
            if found and key not in seen:
                seen.add(key)
                for language in LANGUAGES[::-1]:  # English last, for `page_at` to compare headings
                    faults[address.path, name, language] = faults_at(address.path, name, language)
    report = "\n".join(f"{page} {fault}" for page, found in faults.items() for fault in found)
    assert not report, report
    assert {"/play/", "/accounts/signup/", "/admin/"} < {path for path, *_ in faults}
    assert languages_shown >= set(LANGUAGES)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_nothing_is_clipped_in_the_dialogs_and_menus_of_the_table(locale, site, visit):
    game = solo_game(account("W" * 13))
    page = visit(site, "/play/", game.player, locale=locale, **PHONE)
    dialog = page.get_by_role("dialog")

    def check_and_close():
        expect(dialog).to_be_visible()
        page.wait_for_function(DRAWN)
        assert clipped(page, WINDOWS[::-1]) == []
        page.keyboard.press("Escape")
        expect(dialog).to_be_hidden()

    page.locator(".table-control[aria-expanded]").first.click()
    expect(page.locator(".unseen-cards")).to_be_visible()
    assert page.evaluate(LINES_OF_TEN) == 1
    assert clipped(page, WINDOWS[::-1]) == []

    menu, choices = page.locator("#header-tools button").last, dialog.locator(".menu button")
    menu.click()
    expect(choices.first).to_be_visible()
    count = choices.count()
    check_and_close()
    for index in range(count):
        menu.click()
        choices.nth(index).click()
        expect(choices).to_have_count(0)
        check_and_close()

    page.locator(".site-menu summary").click()
    page.locator(".nav-account").click()
    assert clipped(page) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<p style="width: 3em; overflow: hidden; text-overflow: ellipsis">Alexandrina', "cut off"),
        ('<p style="width: 3em; overflow: auto">Alexandrina', "cut off by p"),
        ('<p style="width: 3em; height: 1lh; overflow: clip">Ann and Bob', "cut short by p"),
        ('<p style="width: 3em">Alexandrina', '"Alexandrina" leaves p'),
        ('<p style="position: fixed; right: -1em">Alexandrina', "leaves the window"),
        ('<p style="height: 5px; overflow: clip"><input>', "input is cut short by p"),
        ('<input size="3" placeholder="Alexandrina">', "cut off by its field"),
        ('<hr style="width: 400px">', "the page scrolls sideways"),
    ],
)
def test_the_check_finds_each_kind_of_clipping(html, fault, browser):
    with browser.new_page() as page:
        page.set_content(f"<!doctype html>{html}")
        assert fault in "".join(clipped(page, WINDOWS[:1]))


def test_the_check_sees_each_size_of_window_without_painting_it(site, visit):
    page = visit(site, "/robots.txt", **PHONE)
    resize = layout_resizer(page)
    resize(PHONE["viewport"])
    page.goto("/robots.txt")
    page.set_content("""<!doctype html><p>Alexandrina</p><style>
        @media (width: 1366px) and (height: 768px) { p { width: 3em } }
        @media (width: 3840px) and (height: 2160px) { p { width: 3em; overflow: clip } }
    </style>""")
    assert clipped(page, resize=resize) == [
        '1366 px: "Alexandrina" leaves p',
        '3840 px: "Alexandrina" is cut off by p',
    ]
