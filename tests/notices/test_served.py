"""With a real site: its worker, and its sockets."""

from game.notices.models import Notice
from tools.harness.outside import HOST, Device, WebService
from tools.harness.players import account
from tools.harness.processes import wait_until
from tools.harness.sessions import open_session


def test_the_worker_beside_a_site_sends_what_was_stored_before_a_crash(new_site):
    with WebService() as service:
        site, device = new_site(SPIDER_OUTBOUND_HOSTS=HOST), Device(service)
        ann, bob = account(), account()
        assert site.post("/notices/push/", open_session(bob), **device.form).status == 302
        site.post(f"/players/{bob}/challenge/", open_session(ann), suits=1, days=1)
        site.kill()
        new_site(SPIDER_OUTBOUND_HOSTS=HOST, SPIDER_WORKER="true", SPIDER_URL="https://s.example/")
        assert device.wait_for_message()["url"].startswith("https://s.example/races/")


def test_a_challenge_is_seen_only_once_it_is_on_a_page_in_sight(site):
    ann, bob = account(), account()
    socket, unseen = (
        site.socket("/ws/player/", bob),
        Notice.objects.filter(player=bob, seen_at=None),
    )
    socket.send("away", away=True)
    socket.flush()
    for days in (1, None):
        site.post(f"/players/{bob}/challenge/", open_session(ann), suits=1, days=days or "")
    socket.expect("challenges", lambda frame: len(frame["challenges"]) == 2)
    socket.send("sync")
    socket.expect("challenges")
    assert unseen.count() == 2
    socket.send("away", away=False)
    wait_until(lambda: not unseen.exists(), "the challenges to be seen")
