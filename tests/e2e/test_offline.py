import shutil
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.accounts.models import User
from game.play.models import Game
from tests.accounts.visitors import PASSWORD
from tests.e2e.conftest import PATIENCE_MS
from tests.e2e.solo_table import (
    button,
    choose_and_confirm,
    columns,
    expect_stored,
    from_menu,
    press,
)
from tests.support.accessibility import serious_violations
from tests.support.live import LiveSite, installed
from tests.support.network import WORKER_INSTALLED, Network
from tests.support.tables import SMALL
from tools.catalogues import ROOT
from tools.harness import winning
from tools.harness.chromium import UNTRUSTED_HOST, open_profile
from tools.harness.players import account, solo_game
from tools.harness.processes import wait_until
from tools.harness.sessions import open_session
from tools.harness.table import Seat

KEPT = """async () => {
  const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
  const database = await done(indexedDB.open("spider-offline"));
  const all = name => done(database.transaction(name).objectStore(name).getAll());
  const cache = await caches.open((await caches.keys())[0]);
  return {
    games: await all("games"),
    player: await all("player"),
    notes: Object.keys(localStorage),
    cached: (await cache.keys()).map(({ url }) => url.replace(location.origin, "")),
  };
}"""


@pytest.fixture
def network(site):
    with closing(Network(site)) as network:
        yield network


@pytest.fixture
def visit_once(visit, network):
    def open_page(path="/rules/", player=None, **options):
        page = visit(network, path, player, service_workers="allow", **options)
        page.wait_for_function(WORKER_INSTALLED)
        return page

    return open_page


@pytest.fixture
def reopen(_playwright, network, tmp_path):
    """Starts the same browser, with all that it has stored."""

    def open_at(path):
        options = {"base_url": network.url, "locale": "en-GB", "reduced_motion": "reduce"}
        browser = installed(open_profile, _playwright, tmp_path, **options, **SMALL)
        browser.set_default_timeout(PATIENCE_MS)
        browser.pages[0].goto(path)
        return browser

    return open_at


def deal_by_name(page, seed):
    button(page, "New game").click()
    page.get_by_role("dialog").get_by_text("More").click()
    page.get_by_label("Name a deal").fill(seed)
    button(page, "Deal the cards").click()


def go_offline_and_deal(page, network, *, finish=False):
    network.cut()
    page.goto("/play/")
    expect_stored(page, 0)
    press(page, ["deal"])
    expect_stored(page, 1)
    if finish:
        choose_and_confirm(page, "End the game")
        expect(page.get_by_text("once you are back online")).to_be_visible()


def worker_stopper(page):
    """A function that stops the page's present worker, and never a later release's."""
    devtools, versions = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerVersionUpdated", lambda news: versions.extend(news["versions"])
    )
    # Events are only heard during a call.
    wait_until(lambda: devtools.send("ServiceWorker.enable") or versions, "the worker's version")
    return partial(
        devtools.send, "ServiceWorker.stopWorker", {"versionId": versions[0]["versionId"]}
    )


def imported(player):
    return Game.objects.filter(player=player, mode=Game.Mode.IMPORTED)


def test_a_game_won_offline_in_a_reopened_browser_counts_once(site, network, reopen):
    with reopen("/rules/") as browser:
        browser.pages[0].wait_for_function(WORKER_INSTALLED)
    network.cut()

    with reopen("/play/") as browser:
        page = browser.pages[0]
        deal_by_name(page, f" {winning.SEED.upper()} ")
        expect(page.get_by_role("dialog")).to_have_count(0)
        seat = Seat(page)
        for seq, action in enumerate(winning.ACTIONS[:-2], start=1):
            press(page, action)
            seat.wait_for(seq)
        button(page, "Finish the game").click()
        expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
        assert serious_violations(page) == []
    network.reach(site)

    with reopen("/stats/") as browser:
        page = browser.pages[0]
        replays = page.locator("main a[href$='/replay/']")
        expect(replays.first).to_be_attached()
        page.reload()
        [address] = set(replays.evaluate_all("links => links.map(link => link.pathname)"))
        assert page.evaluate(KEPT)["games"] == []
    game = Game.objects.get(public_id=address.split("/")[2])
    assert list(game.player.games.all()) == [game]
    assert (game.result.won, game.result.ranked) == (True, False)
    assert game.result.moves == len(winning.ACTIONS)
    assert game.result.time_ms > 0


def test_a_stack_of_mixed_suits_moves_offline(network, visit_once):
    page = visit_once()
    go_offline_and_deal(page, network)
    page.goto("/play/new/?seed=pysol:6&suits=4")
    button(page, "Deal the cards").click()
    expect_stored(page, 0)
    page.keyboard.type("72")
    expect_stored(page, 1)
    page.keyboard.type("23")
    button(page, "Move the rest of the stack").click()
    expect_stored(page, 4)
    assert Seat(page).faces(2) == ["TC", "9C", "8H"]


def test_a_ranked_game_waits_while_an_offline_one_is_played_in_two_tabs(site, network, visit_once):
    ranked = solo_game(account())
    page = visit_once("/play/", ranked.player)
    network.lose_the_server()
    press(page, winning.ACTIONS[0])
    button(page, "Play offline").click()
    expect(button(page, "Offline")).to_be_visible()

    other = page.context.new_page()
    other.goto("/")
    expect_stored(other, 0)
    opening = columns(other)
    for seq, (tab, key) in enumerate([(page, "d"), (other, "u"), (page, "r"), (other, "h")], 1):
        tab.bring_to_front()
        tab.keyboard.press(key)
        expect_stored(page, seq)
        expect_stored(other, seq)
    button(other, "Pause").click()
    expect(page.get_by_text("Paused")).to_be_visible()
    choose_and_confirm(other, "Restart")
    expect_stored(page, 0)
    other.close()
    assert columns(page) == opening

    network.reach(site, losing_answer_to=b"POST /games/import/")
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until(imported(ranked.player).exists, "the game to be sent")
    button(page, "Play online").click()
    expect(page.locator(f"[data-game='{ranked.public_id}']")).to_be_attached()
    expect_stored(page, 1)
    wait_until(lambda: len(page.evaluate(KEPT)["games"]) == 1, "the game to be sent again")
    result = imported(ranked.player).get().result
    assert (result.won, result.moves, result.assisted, result.paused) == (False, 3, True, True)


def test_settings_and_language_change_offline_and_reach_the_account(site, network, visit_once):
    player = account()
    User.objects.filter(pk=player.pk).update(preferences={"theme": "dark"})
    page = visit_once(player=player)
    go_offline_and_deal(page, network)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    deal_by_name(page, "pysol:0")
    assert "pysol:1234" in page.get_by_label("Name a deal").evaluate("it => it.validationMessage")
    page.keyboard.press("Escape")
    from_menu(page, "Settings")
    page.get_by_label("Sound").uncheck()
    page.get_by_text("Français").click()
    expect(button(page, "Hors ligne")).to_be_visible()
    expect_stored(page, 1)

    page.goto("/leaderboards/")
    expect(page.get_by_role("heading", name="Le site est injoignable")).to_be_visible()
    network.reach(site)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("navigation", name="Site")).to_contain_text("Classements")
    player.refresh_from_db()
    assert player.preferences == {"theme": "dark", "sound": False, "language": "fr"}


def test_a_lost_form_or_a_network_that_hangs_leads_to_the_offline_table(network, visit_once):
    page = visit_once("/play/")
    with page.expect_navigation():
        deal_by_name(page, "online")
    expect_stored(page, 0)
    network.cut()
    deal_by_name(page, "offline")
    expect(page).to_have_url("/offline/")
    expect(page.get_by_label("Name a deal")).to_have_value("offline")

    network.hang()
    page.goto("/play/")
    expect_stored(page, 0)
    expect(page).to_have_url("/offline/")


def test_games_go_to_their_own_player_and_signing_out_leaves_nothing(site, network, visit_once):
    ann = account()
    page = visit_once(player=ann)
    go_offline_and_deal(page, network, finish=True)

    # Ann's session ends without her signing out. A guest plays, then signs up.
    page.goto("about:blank")
    page.context.clear_cookies()
    network.reach(site)
    page.goto("/rules/")
    wait_until(lambda: not page.evaluate(KEPT)["player"][0]["account"], "the guest to be met")
    go_offline_and_deal(page, network, finish=True)
    button(page.get_by_role("dialog"), "New game").click()
    expect_stored(page, 0)
    press(page, ["deal"])
    expect_stored(page, 1)
    page.goto("about:blank")
    network.reach(site)
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill(name := f"Bob{ann.pk}")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    button(page, "Create my account").click()
    expect(page.locator(".nav-account")).to_have_text(name)
    wait_until(lambda: len(page.evaluate(KEPT)["games"]) == 2, "the finished game to be sent")
    assert (imported(ann).count(), imported(User.objects.get(username=name)).count()) == (0, 1)

    page.goto("/accounts/")
    button(page, "Sign out").click()
    expect(page.get_by_role("dialog")).to_contain_text("One game is on this device alone")
    button(page, "Erase and continue").click()
    expect(page).to_have_url("/")
    kept = page.evaluate(KEPT)
    assert [game["account"] for game in kept["games"]] == [ann.browser_key]
    assert not any(player["account"] for player in kept["player"])
    assert kept["notes"] == []
    assert all(url.startswith(("/static/", "/i18n/", "/offline/?")) for url in kept["cached"])

    page.context.add_cookies(
        [{"name": "sessionid", "value": open_session(ann), "url": network.url}]
    )
    page.goto("/rules/")
    wait_until(imported(ann).exists, "Ann's game to be sent")


def test_a_new_release_replaces_the_kept_one_under_a_game(site, network, visit_once, tmp_path):
    for package in ("game", "spider_site"):
        shutil.copytree(ROOT / package, tmp_path / package)
    built = tmp_path / "spider_site/static/built"
    [old] = built.glob("offline-*.js")
    (built / "offline-NEXT.js").write_text(old.read_text() + "document.title = 'Next';")
    old.unlink()
    for listing in (built / "manifest.json", built / "service-worker.js"):
        listing.write_text(listing.read_text().replace(old.name, "offline-NEXT.js"))

    page = visit_once()
    stop_old_worker = worker_stopper(page)

    def upgraded():
        # A request during the swap restarts the old worker, which Chromium then keeps for five
        # minutes. The table makes one every ten seconds.
        if page.evaluate("async () => !!(await navigator.serviceWorker.ready).waiting"):
            stop_old_worker()
        return old.name not in str(page.evaluate(KEPT)["cached"])

    go_offline_and_deal(page, network)
    env = site.env | {"PYTHONPATH": f"{tmp_path}:{ROOT}"}
    with LiveSite(tmp_path / "data", env, tree=tmp_path) as next_release:
        network.reach(next_release)
        page.context.new_page().goto("/rules/")
        wait_until(upgraded, "the upgrade")
        network.cut()
    page.bring_to_front()
    press(page, ["deal"])
    expect_stored(page, 2)
    before = columns(page)
    page.reload()
    expect(page).to_have_title("Next")
    expect_stored(page, 2)
    assert columns(page) == before


def test_over_plain_http_there_is_no_worker_and_the_offline_table_still_works(new_site, visit):
    site = new_site(SPIDER_ALLOWED_HOSTS=UNTRUSTED_HOST)
    address = site.url.replace("127.0.0.1", UNTRUSTED_HOST)
    page = visit(site, f"{address}/offline/", service_workers="allow")
    assert page.evaluate("'serviceWorker' in navigator || 'subtle' in crypto") is False
    expect_stored(page, 0)
    press(page, ["deal"])
    expect_stored(page, 1)
    button(page, "New game").click()
    with page.expect_response("**/games/import/") as sent:
        button(page, "Deal the cards").click()
    assert sent.value.status == 302


def test_a_wrong_clock_and_a_limit_lose_no_game_nor_their_order(site, visit):
    player, hour = account(), timedelta(hours=1)
    page = visit(site, "/rules/", player)
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.route("**/games/import/", lambda route: route.fulfill(status=429))
    page.clock.set_system_time(timezone.now() + 2 * hour)
    page.goto("/offline/")
    expect(button(page, "Play online")).to_be_visible()
    assert page.evaluate("window.asked") is None

    def lose_after(moves):
        for seq in range(1, moves + 1):
            press(page, ["deal"])
            expect_stored(page, seq)
        with page.expect_response("**/games/import/"):
            deal_by_name(page, f"after {moves}")
        expect_stored(page, 0)

    lose_after(1)
    assert page.evaluate("window.asked")
    page.clock.set_system_time(timezone.now() - hour)
    lose_after(2)

    page.unroute("**/games/import/")
    page.clock.set_system_time(timezone.now() + 3 * hour)
    page.reload()
    wait_until(lambda: imported(player).count() == 2, "both games to be sent")
    games = imported(player).order_by("started_at")
    assert [game.result.moves for game in games] == [1, 2]
