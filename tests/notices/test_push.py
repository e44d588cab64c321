"""Subscribing, and what a device then gets."""

import json
import time

import pytest
from django.test import Client

from game.accounts.models import User
from game.notices.choices import MOST_DEVICES
from game.notices.models import Destination
from tests.accounts.visitors import PASSWORD, member, sign_in, sign_up
from tests.notices.causes import challenge, run
from tools.harness.outside import Device, signed_claims
from tools.harness.players import account, room


def test_a_challenge_is_encrypted_for_the_device_and_signed_with_the_sites_key(
    ann, bob, service, subscribe, deliver
):
    device = subscribe(bob)
    challenge(ann, bob, suits=2, rated=True)
    deliver()
    [message], [post] = device.messages, device.posts
    assert message["title"] == f"{ann} challenges you to a race"
    assert message["body"] == "2 suits · Rated race · Answer within 3\xa0minutes"
    assert message["url"] == f"http://testserver/players/{ann}/"
    key, claims = signed_claims(post)
    assert key == device.client.get("/notices/choices.json").json()["push_key"]
    assert (claims["aud"], claims["sub"]) == (service.url, "mailto:spider@localhost")
    assert 0 < claims["exp"] - time.time() < 24 * 3600
    assert (post.headers["Content-Encoding"], post.headers["Urgency"]) == ("aes128gcm", "high")
    assert 170 < int(post.headers["TTL"]) < 180


def test_links_use_the_sites_address_if_it_has_one(ann, bob, subscribe, deliver, settings):
    device = subscribe(bob)
    settings.SPIDER_URL = "https://spider.example:8443"
    race = challenge(ann, bob, days=3).race
    deliver()
    assert device.messages[0]["url"] == f"https://spider.example:8443/races/{race}/"
    assert signed_claims(device.posts[0])[1]["sub"] == "https://spider.example"


def test_a_message_is_in_the_players_language_or_else_their_browsers(ann, bob, subscribe, deliver):
    device = subscribe(bob, language="fr")
    challenge(ann, bob)
    deliver()
    User.objects.filter(pk=bob.pk).update(preferences={"language": "en"})
    challenge(ann, bob)
    deliver(minutes=1)
    assert device.titles == [f"{ann} vous défie à la course", f"{ann} challenges you to a race"]


def test_a_visitor_becomes_a_guest_and_keeps_push_on_signing_up(ann, service, deliver):
    client, device = Client(), Device(service)
    answer = client.post("/notices/push/", device.form, headers={"Accept": "application/json"})
    assert answer.status_code == 204
    run(room(ann, Destination.objects.get().player, days=1), ann)
    sign_up(client, "Zoé")
    deliver()
    assert device.titles == [f"{ann} has played"]
    assert client.get("/notices/choices.json").json()["by_push"] == ["challenges", "turns"]


def test_only_the_topics_asked_for_are_sent_and_one_post_stops_them(
    ann, bob, cy, subscribe, deliver
):
    device = subscribe(bob, "turns")
    race = room(ann, bob, cy, days=1)
    challenge(ann, bob)
    run(race, ann)
    deliver()
    assert device.titles == [f"{ann} has played"]
    device.client.post("/notices/push/", {**device.form, "topics": "challenges"})
    assert Client(enforce_csrf_checks=True).post(device.messages[0]["stop_url"]).status_code == 200
    run(race, cy)
    deliver(minutes=10)
    challenge(cy, bob)
    deliver()
    assert device.titles[1:] == [f"{cy} challenges you to a race"]


@pytest.mark.parametrize(
    ("endpoint", "taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/d4:APA91b-x_y", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB=", True),
        ("https://web.push.apple.com/QGc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%3d", True),
        ("http://push.example:8080/x", True),  # listed below
        ("http://fcm.googleapis.com/fcm/send/x", False),
        ("https://fcm.googleapis.com:8443/fcm/send/x", False),
        ("https://fcm.googleapis.com.example.org/x", False),
        ("https://fcm.googleapis.com@example.org/x", False),
        ("https://example.org\\@fcm.googleapis.com/x", False),
        ("https://example.org/web.push.apple.com/", False),
        ("https://example.org?.push.apple.com/", False),
        ("https://fcm.googleapis.com/x\r\nHost: example.org", False),
        ("https://discord.com/api/webhooks/1/x", False),
        ("https://127.0.0.1/x", False),
        ("https://[::1]/x", False),
        ("https://sub.push.example/x", False),
        ("http://push.example:99999/x", False),
        ("ftp://push.example/x", False),
        (f"https://fcm.googleapis.com/{'x' * 2000}", False),
    ],
)
def test_the_form_takes_only_known_and_listed_services(
    db, client, service, settings, endpoint, taken
):
    settings.SPIDER_OUTBOUND_HOSTS = ["push.example"]
    sent = json.dumps(Device(service).subscription | {"endpoint": endpoint})
    answer = client.post("/notices/push/", {"subscription": sent})
    assert (answer.status_code, Destination.objects.count()) == ((302, 1) if taken else (400, 0))
    assert ("does not send to that" in answer.text) is not taken


@pytest.mark.parametrize(
    "keys",
    [None, {}, {"auth": "c2hvcnQ"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "é"}, {"auth": 7}],
)
def test_keys_that_cannot_encrypt_are_refused_and_make_no_guest(db, client, service, keys):
    sent = Device(service).subscription
    sent["keys"] = keys and sent["keys"] | keys
    form, json_only = {"subscription": json.dumps(sent)}, {"Accept": "application/json"}
    answer = client.post("/notices/push/", form, headers=json_only)
    assert (answer.status_code, list(answer.json()["fields"])) == (400, ["subscription"])
    assert not User.objects.exists()


def test_a_player_has_only_so_many_devices(bob, service, subscribe):
    first, *_ = [subscribe(bob) for _ in range(MOST_DEVICES)]
    assert first.client.post("/notices/push/", first.form).status_code == 302
    assert "10 devices already" in first.client.post("/notices/push/", Device(service).form).text
    first.client.post("/notices/push/off/", {"others": ""})
    assert bob.destinations.get().address == first.endpoint
    first.client.post("/notices/push/off/")
    assert not bob.destinations.exists()


def test_a_shared_browser_gets_only_its_present_players_notices(ann, bob, subscribe, client_of):
    device, other = subscribe(ann), subscribe(ann)
    client = client_of(bob)
    client.post("/notices/push/", device.form)
    assert ann.destinations.get().address == other.endpoint
    client.post("/accounts/logout/")
    assert not bob.destinations.exists()


def test_a_new_password_ends_push_on_the_devices_that_it_signs_out(db, service):
    zoe, browsers = member("Zoé"), {Client(): Device(service) for _ in range(2)}
    for client, device in browsers.items():
        sign_in(client, "Zoé")
        client.post("/notices/push/", device.form)
    new = "a much longer secret"
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client.post("/accounts/password/change/", form)
    assert zoe.destinations.get().address == device.endpoint
    zoe.set_password("as a moderator would")
    zoe.save()
    assert not zoe.destinations.exists()


def test_an_export_has_the_choices_and_nothing_that_could_send_a_push(bob, service, subscribe):
    device = subscribe(bob, zone="Europe/Paris")
    challenge(account(), bob)
    export = device.client.post("/accounts/export/").text
    data = json.loads(export)
    [choices] = data["notice_choices"]
    assert (choices["service"], choices["zone"]) == (service.url, "Europe/Paris")
    assert [notice["kind"] for notice in data["notices"]] == ["challenge"]
    secrets = device.path, *device.keys.values(), bob.destinations.get().token
    assert not [secret for secret in secrets if secret in export]
