"""Reading a race's page, and moving its race along."""

from contextlib import contextmanager

from playwright.sync_api import expect

from game.play.models import Game
from game.races import lifecycle
from tests.support.accessibility import serious_violations
from tests.support.tables import catch_up
from tools.harness.players import let_time_pass
from tools.harness.processes import wait_until

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
FIRST_RUN = 45  # how many of winning.ACTIONS complete it
_TOO_WIDE = """[document.documentElement, ...document.querySelectorAll('.race-room, .live-race')]
    .some(box => box.scrollWidth > innerWidth)"""
_NOTE_TEXTS = """selector => {
  window.textsSeen = "";
  new MutationObserver(() => {
    for (const part of document.querySelectorAll(selector)) textsSeen += part.textContent;
  }).observe(document.body, { childList: true, characterData: true, subtree: true });
}"""


def heading(page):
    return page.get_by_role("heading", level=1)


def figure(page, name):
    return page.locator(f"[data-figure={name}]")


def skip_countdown(race):
    """Waits for the race's countdown to begin, then ends it."""
    wait_until(Game.objects.filter(seat__race=race).exists, "the countdown to begin")
    let_time_pass(race, lifecycle.COUNTDOWN)


def expect_cards(page):
    expect(page.locator(".game-table[data-status=playing]")).to_be_visible()
    expect(page.locator(".race-countdown")).to_have_count(0)


@contextmanager
def expect_briefly(page, selector, text):
    """The block makes this text appear. `expect` could miss it, since it soon goes again."""
    page.evaluate(_NOTE_TEXTS, selector)
    yield
    page.wait_for_function("text => textsSeen.includes(text)", arg=text)


def check_layout(page):
    """axe-core finds nothing serious, and nothing is wider than the window."""
    violations = serious_violations(page)
    assert not violations, violations
    catch_up(page)
    assert not page.evaluate(_TOO_WIDE)
