"""From asking for push to the page that its notification opens."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.accounts.guests import create_guest
from game.clubs import live_matches, membership
from game.events.planning import Plan
from game.notices.courier import Courier
from game.races import attendance
from tests.e2e.solo_table import button
from tests.notices.causes import run
from tools.harness.chromium import UNTRUSTED_HOST
from tools.harness.outside import HOST, Device, WebService
from tools.harness.players import account, room
from tools.harness.processes import wait_until

# Chromium would subscribe at Google's service, which needs the internet.
SUBSCRIBE_AT_STAND_IN = """subscription => {
  PushManager.prototype.subscribe = async () => (localStorage.subscribed = 1, subscription);
  PushManager.prototype.getSubscription = async () => localStorage.subscribed ? subscription : null;
}"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Chromium may drop a notification if it is asked for the list while still showing that one.
NOTE_WHEN_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...parts) => show(...parts).then(() => { self.shown = true; });
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title }) => title)"
# A headless browser draws nothing to tap. Only a real tap may open a tab, so this one reuses one.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  dispatchEvent(new NotificationEvent("notificationclick", { notification }));
}"""


@pytest.fixture
def service(settings):
    settings.SPIDER_OUTBOUND_HOSTS = [HOST]
    with WebService() as stand_in:
        yield stand_in


@pytest.fixture
def browser_with_push(whole_browser, visit):
    def open_page(site, player, device):
        options = {"service_workers": "allow", "permissions": ["notifications"]}
        page = visit(site, "/rules/", player, whole_browser, timezone_id="Asia/Tokyo", **options)
        page.add_init_script(f"({SUBSCRIBE_AT_STAND_IN})({json.dumps(device.subscription)})")
        return page

    return open_page


def test_a_guest_asks_to_be_told_and_the_push_opens_their_race(
    service, new_site, browser_with_push
):
    site, device = new_site(SPIDER_OUTBOUND_HOSTS=HOST), Device(service)
    guest, rival = create_guest(), account("rival")
    race = room(guest, rival, account(), days=3)
    run(race, guest)
    page = browser_with_push(site, guest, device)
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    page.goto(race.get_absolute_url())
    button(page, "Tell me when they have played").click()
    expect(page.get_by_text("We will tell you on this device.")).to_be_visible()
    assert guest.destinations.get().zone == "Asia/Tokyo"

    for hidden in (True, False, True):
        page.evaluate(HIDE, hidden)
        wait_until(lambda: bool(attendance.count(race).seats) != hidden, "the socket to follow")  # noqa: B023
    run(race, rival)
    courier = Courier()
    wait_until(lambda: not courier.step() and device.messages, "the push")

    page.goto("/rules/")
    [worker] = page.context.service_workers
    worker.evaluate(NOTE_WHEN_SHOWN)
    push = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send(
        "ServiceWorker.deliverPushMessage", push | {"data": json.dumps(device.messages[0])}
    )
    wait_until(lambda: worker.evaluate("self.shown"), "a notification")
    assert worker.evaluate(SHOWN) == [f"{rival} has played"]
    worker.evaluate(TAP)
    expect(page).to_have_url(site.url + race.get_absolute_url())
    wait_until(lambda: not worker.evaluate(SHOWN), "the notification to close")


def test_remind_me_asks_for_push_at_that_moment(service, new_site, browser_with_push):
    site, ann = new_site(SPIDER_OUTBOUND_HOSTS=HOST), account()
    club, tomorrow = membership.create_club(ann, name="Us"), timezone.now() + timedelta(days=1)
    live_matches.plan(club.members.get(), "sprint", Plan(starts_at=tomorrow))
    page = browser_with_push(site, ann, Device(service))
    page.goto(club.path)
    button(page, "Remind me").click()
    expect(page.get_by_text("We will tell you on this device.")).to_be_visible()
    assert (ann.reminders.count(), ann.destinations.get().choices) == (1, {"events": True})


def test_over_plain_http_the_button_says_why_not(new_site, visit):
    site, ann = new_site(SPIDER_ALLOWED_HOSTS=UNTRUSTED_HOST), account()
    run(race := room(ann, account(), days=3), ann)
    site.url = site.url.replace(HOST, UNTRUSTED_HOST)
    page = visit(site, race.get_absolute_url(), ann)
    button(page, "Tell me when they have played").click()
    expect(page.get_by_role("status").filter(has_text="only on HTTPS")).to_be_visible()
