"""Bursts, crashes, and services that are slow, busy or gone."""

import pytest
from django.db import transaction

from game.invitations import inviting
from game.notices import deliveries, outbound
from game.notices.courier import Courier
from game.notices.models import Delivery, Notice
from game.notices.transports import PUSH
from game.site_settings.current import current_site
from game.social.notices import LiveChallenge
from spider_site import pruning
from tests.notices.causes import challenge, run
from tools.harness.outside import Device, WebService
from tools.harness.players import account, room
from tools.harness.processes import wait_until


def test_a_burst_is_one_message_and_what_follows_waits_its_turn(bob, subscribe, deliver):
    device, rivals = subscribe(bob), [account() for _ in range(5)]
    for rival in rivals[:3]:
        challenge(rival, bob)
    deliver(seconds=1)
    assert device.messages == []
    deliver(seconds=1)
    [message] = device.messages
    assert all(str(rival) in message["title"] + message["body"] for rival in rivals[:3])
    assert message["url"] == "http://testserver/notices/"
    for rival in rivals[3:]:
        challenge(rival, bob)
        deliver()
    assert len(device.messages) == 1
    deliver()
    assert len(device.messages) == 2


def test_further_runs_in_a_race_are_told_together_later(ann, bob, cy, subscribe, deliver):
    device = subscribe(dee := account())
    race = room(ann, bob, cy, dee, days=1)
    for rival in (ann, bob, cy):
        run(race, rival)
        deliver(minutes=1)
    assert device.titles == [f"{ann} has played"]
    deliver(minutes=4)
    assert device.titles[1:] == [f"{ann}, {bob}, {cy} have played"]


def test_a_private_site_tells_only_those_who_were_invited(ann, bob, cy, subscribe, deliver):
    devices = [subscribe(one) for one in (bob, cy)]
    for reader in (bob, cy):
        challenge(ann, reader)
    inviting.let_in(cy.pk)
    current_site().access = "invited"
    deliver()
    assert [len(device.messages) for device in devices] == [0, 1]


def test_a_notice_is_undone_with_its_cause(ann, bob, subscribe):
    subscribe(bob)
    with transaction.atomic():
        challenge(ann, bob)
        assert Delivery.objects.exists()
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_a_message_whose_worker_died_is_sent_by_the_next(ann, bob, subscribe, deliver, clock):
    device = subscribe(bob)
    challenge(ann, bob)
    clock.advance(seconds=2)
    assert len(list(deliveries.claim([bob.destinations.get().pk]))) == 1
    deliver()
    assert device.messages == []
    deliver(seconds=deliveries.LEASE.total_seconds())
    deliver(minutes=1)
    assert len(device.messages) == 1


def test_a_run_that_ends_while_a_message_is_on_its_way_is_not_lost(
    ann, bob, cy, subscribe, deliver, clock
):
    device, race = subscribe(cy), room(ann, bob, cy, days=1)
    run(race, ann)
    clock.advance(seconds=2)
    [parcel] = deliveries.claim([cy.destinations.get().pk])
    run(race, bob)
    deliveries.settle(parcel, None)
    deliver(minutes=5)
    assert device.titles == [f"{ann}, {bob} have played"]


@pytest.mark.parametrize("wait", ["90", "89.5"])
def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(
    ann, bob, service, subscribe, deliver, wait
):
    device = subscribe(bob)
    service.answers[device.path] = 429, {"Retry-After": wait}
    challenge(ann, bob, days=1)
    deliver()
    service.answers.clear()
    deliver(seconds=88)
    assert len(device.posts) == 1
    deliver()
    deliver(hours=2)
    assert len(device.posts) == 2


def test_a_failing_service_is_tried_six_times_and_its_address_is_not_logged(
    ann, bob, service, subscribe, deliver, caplog
):
    device = subscribe(bob)
    service.answers[device.path] = 503, {"Retry-After": "soon"}
    challenge(ann, bob, days=1)
    for _ in range(8):
        deliver(hours=1)
    assert (len(device.posts), bob.destinations.count()) == (6, 1)
    assert f"{service.url}: status 503" in caplog.text
    assert device.path not in caplog.text


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (307, 1), (302, 1), (403, 1)])
def test_a_refusal_is_final_and_a_redirect_is_not_followed(
    ann, bob, service, subscribe, deliver, status, kept
):
    device = subscribe(bob)
    service.answers[device.path] = status, {"Location": f"{service.url}/elsewhere"}
    challenge(ann, bob, days=1)
    deliver()
    deliver(hours=2)
    assert {path: len(posts) for path, posts in service.posts.items()} == {device.path: 1}
    assert bob.destinations.count() == kept


def test_a_host_that_is_no_longer_listed_is_not_called(ann, bob, subscribe, deliver, settings):
    device = subscribe(bob)
    settings.SPIDER_OUTBOUND_HOSTS = []
    challenge(ann, bob)
    deliver()
    assert device.posts == []


def test_a_silent_service_times_out_and_is_tried_again(
    ann, bob, service, subscribe, deliver, monkeypatch
):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 0.05)
    device = subscribe(bob)
    service.stalled.add(device.path)
    challenge(ann, bob)
    deliver()
    assert bob.destinations.get().failures == 1


def test_a_stalled_service_has_only_its_share_of_the_threads(
    ann, bob, cy, service, subscribe, client_of, clock, monkeypatch
):
    monkeypatch.setattr(type(PUSH), "most_at_once", 2)
    service.stalled |= {subscribe(bob).path for _ in range(3)}
    challenge(ann, bob)
    with WebService() as other_service:
        client_of(cy).post("/notices/push/", (device := Device(other_service)).form)
        challenge(ann, cy)
        clock.advance(seconds=2)
        courier = Courier()
        wait_until(lambda: courier.step() and device.posts and len(service.posts) >= 2, "pushes")
    assert len(service.posts) == 2
    service.release.set()
    while courier.step():
        pass
    assert len(service.posts) == 3


def test_a_kind_that_fails_holds_up_no_other(ann, bob, cy, subscribe, deliver, monkeypatch):
    monkeypatch.setattr(LiveChallenge, "message", lambda *_: 1 / 0)
    failing, working = subscribe(bob), subscribe(cy)
    challenge(ann, bob)
    challenge(ann, cy, days=1)
    deliver()
    assert (len(failing.posts), len(working.posts)) == (0, 1)


def test_expired_notices_are_pruned(ann, bob, subscribe, clock):
    subscribe(bob)
    challenge(ann, bob)
    challenge(ann, bob, days=1)
    clock.advance(hours=1)
    pruning.prune()
    assert [one.notice.kind for one in Delivery.objects.all()] == ["anytime_challenge"]
    assert Notice.objects.count() == 1
