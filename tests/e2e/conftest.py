import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.live import installed
from tools.harness.chromium import launch_chromium, launch_lean_chromium
from tools.harness.sessions import open_session

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def _playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(_playwright):
    return installed(launch_lean_chromium, _playwright)


@pytest.fixture
def whole_browser(_playwright):
    """For what the headless shell lacks, such as installing a site. Ask for it before `visit`."""
    with installed(launch_chromium, _playwright) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """`visit(site, path, player)` opens a page in a browser of its own.

    `browser` may be `whole_browser`. Other arguments go to Playwright's `new_context`.
    Motion is reduced unless they include `ANIMATED`, since frames are slow to draw with no GPU.
    Any script error fails the test.
    """
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(site, path="/", player=None, browser=browser, **options):
        defaults = {"locale": "en-GB", "reduced_motion": "reduce"}
        # Each context would download the offline table, and a worker hides requests from `route`.
        defaults["service_workers"] = "block"
        context = browser.new_context(**{"base_url": site.url} | defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", note_blocked)
        if player:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": open_session(player)}
            context.add_cookies([{**cookie, "url": site.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
