"""Firefox and WebKit. Every other browser test runs in Chromium."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.e2e.selenium_page import SeleniumPage
from tests.e2e.solo_table import button, press
from tests.support.live import installed
from tests.support.network import WORKER_INSTALLED, Network
from tools.harness.players import account, game_in, play, running_race, solo_game
from tools.harness.table import Seat
from tools.harness.webdrivers import firefox, webkit
from tools.harness.winning import ACTIONS

# Firefox's "Zoom text only" at 130%, and its "Minimum font size".
LARGE_TEXT = {"ui.textScaleFactor": 130, "browser.display.os-zoom-behavior": 2}
LARGE_TEXT |= {"font.minimum-size.x-western": 24}
SIZES = """selector => [...document.querySelectorAll(selector)]
  .map(part => part.getBoundingClientRect())
  .filter(box => box.width > 0)
  .map(box => [box.width, box.height])"""


@pytest.fixture
def launch(tmp_path):
    with ExitStack() as stack:
        yield lambda engine, *options: installed(stack.enter_context, engine(tmp_path, *options))


def finish_by_mouse(page):
    """The last two of ACTIONS: the first by drag, the other by click."""
    seat = Seat(page)
    (_, *dragged), (_, column, count, _) = ACTIONS[-2:]
    seat.wait_for(len(ACTIONS) - 2)
    seat.drag(*dragged)
    seat.wait_for(len(ACTIONS) - 1)
    seat.tap(seat.point(column, count))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own call
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_player_wins_alone_then_races_chromium_through_a_reload(engine, launch, new_site, visit):
    driver = launch(engine)
    site = new_site(DJANGO_SETTINGS_MODULE="tests.e2e.console_recorder")
    ann, bob = account("ann"), account("bob")
    page = SeleniumPage(driver, site, ann)
    play(solo_game(ann), ACTIONS[:-2])
    page.goto("/play/")
    finish_by_mouse(page)
    page.wait_for_text("You won")
    assert "too old" not in page.evaluate("() => document.body.innerText")

    race = running_race(ann, bob)
    play(game_in(race, ann), ACTIONS[:-3])
    rival = visit(site, race.get_absolute_url(), bob)
    page.goto(race.get_absolute_url())
    seat = Seat(page)
    seat.drag(*ACTIONS[-3][1:])
    seat.wait_for(len(ACTIONS) - 2)
    expect(rival.locator(f".standings [data-seq='{len(ACTIONS) - 2}']")).to_be_visible()
    table = [seat.faces(column) for column in range(10)]
    driver.refresh()
    page.wait_for_selector("[data-card]")
    assert [seat.faces(column) for column in range(10)] == table
    rival.wait_for_selector("[data-card]")
    press(rival, ACTIONS[0])
    page.wait_for_selector(".standings [data-seq='1']")
    finish_by_mouse(page)
    expect(rival.locator(".live-status")).to_contain_text(f"{ann} has won")
    button(rival, "Stop racing").click()
    button(rival, "I’m stuck").click()
    page.wait_for_text("You won the race!")

    # The last error comes after any other, and shows that the console is being heard.
    page.evaluate("() => document.body.append(Object.assign(new Image(), { src: '/the-end' }))")
    page.wait_for_function("() => sessionStorage.errors?.includes('the-end')")
    assert page.evaluate("() => JSON.parse(sessionStorage.errors)")[:-1] == []


def test_cards_keep_their_size_when_firefox_enlarges_the_text(launch, site):
    ann = account("ann")
    page = SeleniumPage(launch(firefox, LARGE_TEXT), site, ann)
    solo_game(ann)
    page.goto("/play/")
    Seat(page)
    assert page.evaluate("() => parseFloat(getComputedStyle(document.body).fontSize)") > 20
    slot = page.evaluate(SIZES, ".board-slot-column")[0]
    assert page.evaluate(SIZES, "[data-card] > svg") == [pytest.approx(slot, abs=1)] * 10


def test_firefox_opens_the_offline_table_with_no_network(launch, site):
    with closing(Network(site)) as network:
        page = SeleniumPage(launch(firefox), network, account())
        page.goto("/rules/")
        page.wait_for_function(WORKER_INSTALLED)
        network.cut()
        page.goto("/play/")
        assert len(Seat(page).faces(0)) == 1
