"""A player may be banned for their name, so nobody but a moderator is shown it."""

from django.test import Client

from game.events.models import Event
from game.leaderboards import upkeep
from game.moderation.voids_and_bans import set_banned
from game.social import challenges, relations
from game.social.presenting import challenge_lists
from tests.races.staging import finished_race
from tools.harness.players import account
from tools.harness.processes import wait_until
from tools.harness.routes import Sample, addresses

PRIVATE = ("/admin/", "/accounts/confirm-email/")  # for moderators, and for the player


def test_no_page_shows_a_banned_name_or_nickname(db):
    sample = Sample()
    sample.finished_race.public = True
    sample.finished_race.save()
    name, nickname = sample.player.username, "W" * 20
    sample.lobby.remarks.update(text="Hello", player=sample.player)
    sample.club.name, sample.club.pinned = "Spinners", ""
    Event.objects.update(title="Tonight")
    sample.club.save()
    paths = [
        address.path
        for address in addresses(sample)
        if name not in address.values.values() and not address.path.startswith(PRIVATE)
    ]
    challenges.send(sample.rival.pk, sample.player.pk, suits=1, rated=False)
    relations.block(sample.rival.pk, sample.player.pk)
    for player in (sample.player, sample.guest):
        set_banned(player, True)
    upkeep.catch_up()
    browser = Client()
    browser.force_login(sample.rival)
    pages = {path: browser.get(path).content.decode(errors="replace") for path in paths}
    shown = [path for path, page in pages.items() if name in page or nickname in page]
    assert shown == []
    assert "Banned player" in pages["/watch/"]
    assert name not in repr(challenge_lists([sample.rival.pk]))
    browser.force_login(sample.staff)
    assert name in browser.get("/admin/accounts/user/").text


def test_a_page_of_results_that_is_open_loses_the_name(site):
    rude, rival = account(), account()
    race = finished_race(rude, rival)
    socket = site.race_socket(race, rival)
    assert rude.username in repr(socket.expect("room"))
    wait_until(race.attendance.exists, "the room to be reported as open")
    set_banned(rude, True)
    room = socket.expect("room", lambda room: rude.username not in repr(room))
    assert {"name": "", "kind": "deleted", "banned": True} in [s["player"] for s in room["seats"]]
