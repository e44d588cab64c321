"""Outsiders see nothing without the link, and with it only the invitation."""

from datetime import timedelta

import pytest

from game.accounts.guests import create_guest
from game.clubs import deals, live_matches, membership
from game.events.planning import Plan
from game.moderation.voids_and_bans import set_banned
from game.protocol.errors import CloseCode, ErrorCode
from game.races import lobby
from tests.clubs.staging import STOP, api, member, play_a_day, remove, run
from tests.races.staging import fresh, refused, seated
from tools.harness.players import account, game_in
from tools.harness.routes import routes


def addresses(prefixes, **values):
    found = [route for route in routes() if route.pattern.startswith(prefixes)]
    return [route.fill({"language": "en", **values}) for route in found]


def answers(client, paths):
    """A picture is given whatever the code, so it is told by its bytes."""
    return [
        (answer.status_code, answer.content if path.endswith(".png") else None)
        for path in paths
        for answer in (client.get(path), client.post(path))
    ]


@pytest.mark.parametrize("closed", [False, True])
def test_to_all_but_members_a_deal_is_a_race_that_does_not_exist(
    club, clock, client, client_of, ann, bob, cy, closed
):
    race = play_a_day(club, clock, ann, bob) if closed else run(club, clock, bob, [STOP])
    prefixes = ("/races/<", "/matches/<", "/api/v1/races/", "/api/v1/matches/")
    real, unknown = (addresses(prefixes, code=code) for code in (race.code, "BBBBBB"))
    assert answers(client_of(bob), real[:1]) != answers(client_of(bob), unknown[:1])
    game = game_in(race, bob)
    remove(club, bob)
    for outsider in (client, client_of(cy), client_of(bob)):
        assert answers(outsider, real) == answers(outsider, unknown)
        for path in (
            "/",
            "/races/",
            "/watch/",
            f"/players/{ann}/",
            f"/api/v1/players/{ann}/games/",
        ):
            page = outsider.get(path).text
            assert race.code not in page
            assert club.key not in page
    for path in addresses("/games/<", public_id=game.public_id):
        assert race.code.encode() not in client.get(path, follow=True).content, path
    assert bob.username not in client.get(f"/players/{ann}/").text
    for command in (lobby.join, lobby.start)[: 1 if closed else 2]:
        with refused(ErrorCode.NOT_FOUND):
            command(race.pk, cy.pk)


def test_the_link_shows_an_outsider_the_invitation_and_no_more(club, client, ann, bob, guest):
    values = {"member_pk": member(club, guest).pk, "match_pk": 1, "code": club.code}
    for path in addresses("/clubs/<", **values):
        page = client.get(path, follow=True).content
        assert bob.username.encode() not in page
        assert b"Gus (" not in page
    page = client.get(club.path).text
    assert all(fact in page for fact in ("The Smiths", "3 members", ann.username, "every day"))
    assert '"og:title" content="The Smiths · Join the club"' in page


def test_a_replaced_link_works_for_members_alone(club, client, client_of, ann, bob):
    old = club.code
    client_of(ann).post(f"{club.path}link/")
    club.refresh_from_db()
    prefixes, values = ("/clubs/<", "/api/v1/clubs/"), {"member_pk": 1, "match_pk": 1}
    unknown = answers(client, addresses(prefixes, code="b" * 26, **values))
    for code in (old, club.key):
        assert answers(client, addresses(prefixes, code=code, **values)) == unknown
        assert client_of(bob).get(f"/clubs/{code}/").url == club.path
    assert api(client, club)["code"] == club.code != old


@pytest.mark.parametrize("send_away", [remove, lambda _, player: set_banned(player, True)])
def test_the_link_that_a_removed_or_banned_member_knew_stops_working(
    club, clock, client, client_of, ann, bob, send_away
):
    match = live_matches.plan(
        member(club, ann), "sprint", Plan(starts_at=clock.moment + timedelta(days=1))
    )
    values = {"member_pk": member(club, ann).pk, "match_pk": match.pk}
    prefixes, known = ("/clubs/<", "/api/v1/clubs/"), club.code
    send_away(club, bob)
    unknown = answers(client, addresses(prefixes, code="b" * 26, **values))
    for visitor in (client, client_of(bob)):
        assert answers(visitor, addresses(prefixes, code=known, **values)) == unknown
    club.refresh_from_db()
    assert club.secret not in client_of(bob).get(f"/clubs/{known}/").text
    assert client_of(ann).get(f"/clubs/{known}/").url == club.path
    assert client.post(f"{club.path}join/").url == club.path


def test_a_removed_member_is_told_so_and_one_who_leaves_keeps_the_link(club, client_of, bob, guest):
    membership.leave(member(club, guest))
    assert "Join the club" in client_of(guest).get(club.path).text
    remove(club, bob)
    assert "You have been removed" in client_of(bob).get(club.path).text
    assert "No club has that link" in client_of(guest).get(club.path).text


def test_a_removed_member_loses_their_seat_in_a_live_match(club, ann, bob):
    room = live_matches.start_now(member(club, bob), "sprint")
    live_matches.enter(club.matches.get(), member(club, ann))
    remove(club, bob)
    assert (seated(room), fresh(room).host) == ([ann], ann)
    with refused(ErrorCode.KICKED):
        lobby.join(room.pk, bob.pk)


def test_a_live_matchs_room_leads_only_members_to_the_club(club, client_of, ann, bob, cy):
    room = live_matches.start_now(member(club, ann), "sprint").get_absolute_url()
    assert club.path in client_of(bob).get(room).text
    visitors = client_of(cy).get(room)
    assert visitors.status_code == 200
    assert club.key not in visitors.text


def test_a_member_starts_by_socket_and_is_turned_out_once_removed(site):
    ann, guest = account("ann"), create_guest()
    club = membership.create_club(ann, name="Sockets")
    membership.join(club, guest, "Gus")
    race = deals.get_or_open(club).race
    paths = [f"/ws/races/{race.code}/", f"/ws/races/{race.code}/tv/"]
    room, screen = (site.socket(path, guest) for path in paths)
    owner = site.race_socket(race, ann)
    room.send("start")
    room.expect("you", lambda you: you["game"])
    seats = owner.expect("room", lambda news: news["seats"])["seats"]
    assert seats[0]["player"]["nickname"] == "Gus"
    screen.expect("room")

    remove(club, guest)
    assert owner.expect("room", lambda news: not news["seats"])
    assert [room.close_code(), screen.close_code()] == [CloseCode.NOT_FOUND] * 2
    for path in paths:
        for outsider in (None, guest):
            assert site.socket(path, outsider).expect("error")["code"] == "not_found"
    owner.flush()
    membership.delete_club(club)
    assert owner.close_code() == CloseCode.NOT_FOUND
