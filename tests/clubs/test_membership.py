import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.accounts import nicknames
from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.clubs import deals, membership
from game.clubs.models import Club
from game.moderation.voids_and_bans import set_banned
from game.play.naming import known_nickname
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.races import lifecycle
from game.races.models import Race
from game.social import relations
from spider_site.pruning import prune
from tests.clubs.staging import STOP, api, member, play_a_day, run
from tools.harness.players import game_in


def players(club):
    return [one.player for one in club.members.all()]


def test_a_newcomer_founds_a_club_and_another_joins_each_in_one_step(db, client):
    form = {"name": " Noe\u0308l \t 🎄 ", "suits": 2, "every": "week", "nickname": "Anna"}
    path = client.post("/clubs/", {**form, "zone": "Asia/Calcutta"}).url
    club = Club.objects.get()
    assert re.fullmatch("/clubs/[a-z0-9]{26}/", path)
    assert (club.suits, club.every, club.zone) == (2, "week", "Asia/Calcutta")
    assert "Anna (guest)" in Client().get(path).text
    assert Client().post(f"{path}join/", {"nickname": "Ben"}).url == path
    answer = api(client, club)
    assert [one["nickname"] for one in answer.pop("members")] == ["Anna", "Ben"]
    race = Race.objects.get().code
    assert answer == {"code": path.split("/")[2], "name": "Noël 🎄", "race": race, "season": []}


def test_a_name_is_enough_and_a_double_submission_founds_one_club(client_of, ann):
    paths = {client_of(ann).post("/clubs/", {"name": "A", "zone": "Mars"}).url for _ in range(2)}
    club = Club.objects.get()
    assert (paths, club.suits, club.every, club.zone) == ({club.path}, 1, "day", "UTC")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("name", name) for name in ["", " ", "x" * 41, "a\0", "\u202eabc", "\u3164", "\u200b"]),
        ("suits", "3"),
        ("every", "month"),
        ("nickname", "Admin"),
    ],
)
def test_a_refused_field_is_named_and_the_rest_is_kept(db, client, field, value):
    page = client.post("/clubs/", {"name": "Ours", "nickname": "Anna", field: value})
    assert list(page.context["form"].errors) == [field]
    assert ('value="Anna"' if field == "name" else 'value="Ours"') in page.text
    assert not User.objects.exists()


def test_the_limits_are_stated(club, client_of, ann, cy, monkeypatch):
    for number in range(membership.MAX_CLUBS):
        membership.create_club(cy, name=str(number))
    for path in ("/clubs/", f"{club.path}join/"):
        assert "20 clubs at most" in client_of(cy).post(path, {"name": "One more"}).text
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    assert "This club is full" in Client().post(f"{club.path}join/").text
    assert client_of(ann).post(f"{club.path}join/").url == club.path
    assert len(players(club)) == 3


def test_no_two_members_have_one_name(club, client, bob, guest):
    for taken in ("gus", bob.username.upper()):
        page = client.post(f"{club.path}join/", {"nickname": taken})
        assert page.context["form"].errors == {"nickname": [nicknames.TAKEN]}
    membership.join(club, User.objects.create_user("GUS"))
    membership.join(club, User.objects.create_user("#twin", is_guest=True, nickname="Gus"))
    assert [one.nickname for one in club.members.all()] == ["", "", "Gus 2", "", "Gus 3"]


def test_a_nickname_is_changed_reported_reset_and_erased(club, clock, client_of, ann, bob, guest):
    def names():
        return {member(club, guest).nickname, *guest.seats.values_list("nickname", flat=True)}

    play_a_day(club, clock, guest)
    run(club, clock, guest, [STOP])
    page = f"{club.path}members/{member(club, guest).pk}/"
    client_of(guest).post(f"{club.path}join/", {"nickname": "Rude"})
    client_of(bob).post(f"{page}report/")
    assert (names(), guest.nickname_reports.get().nickname) == ({"Rude"}, "Rude")
    client_of(ann).post(f"{page}reset/")
    assert names() == {""}
    membership.join(club, guest, "Ruder")
    nicknames.erase(guest)
    assert names() == {""}


def test_a_guests_game_bears_their_nickname_for_fellow_members_alone(club, clock, bob, cy, guest):
    game = game_in(play_a_day(club, clock, guest), guest)
    assert [known_nickname(game, viewer.pk) for viewer in (bob, cy)] == ["Gus", ""]


def test_a_guest_who_continues_on_another_device_keeps_their_nickname(club, guest):
    other_device = create_guest()
    guest_adopted.send(sender=None, guest=guest, account=other_device)
    assert member(club, other_device).nickname == "Gus"


def test_only_the_owner_manages(club, client_of, ann, bob, cy, guest):
    def state():
        return list(Club.objects.values()), list(club.members.values())

    before, gus = state(), f"members/{member(club, guest).pk}"
    form = {"name": "Mine", "suits": 4, "every": "week", "zone": "UTC"}
    for page in ("settings", "link", "delete", f"{gus}/remove", f"{gus}/hand-over", f"{gus}/reset"):
        for player in (bob, cy):
            assert client_of(player).post(f"{club.path}{page}/", form).url == club.path
    assert state() == before
    client_of(ann).post(f"{club.path}settings/", form)
    client_of(ann).post(f"{club.path}{gus}/hand-over/")
    assert (Club.objects.get().name, club.owner().player) == ("Mine", guest)
    client_of(guest).post(f"{club.path}delete/")
    assert not Club.objects.exists()


@pytest.mark.parametrize(
    "go",
    [
        delete_account,
        lambda ann: set_banned(ann, True),
        lambda ann: membership.leave(ann.memberships.get()),
    ],
)
def test_the_longest_member_takes_over_and_the_last_closes_the_club(club, ann, bob, guest, go):
    go(ann)
    assert (club.owner().player, players(club)) == (bob, [bob, guest])
    membership.leave(member(club, guest))
    go(bob)
    assert not Club.objects.exists()


def test_whoever_was_removed_or_is_blocked_by_the_owner_cannot_join(club, client_of, ann, bob, cy):
    client_of(ann).post(f"{club.path}members/{member(club, bob).pk}/remove/")
    relations.block(ann.pk, cy.pk)
    club.refresh_from_db()
    for player in (bob, cy):
        assert "cannot join this club" in client_of(player).post(f"{club.path}join/").text
    membership.replace_link(club)
    membership.join(club, bob)
    assert bob in players(club)


@pytest.mark.parametrize("already_a_member", [False, True])
def test_an_account_takes_over_its_guests_club(db, ann, bob, guest, already_a_member):
    club = membership.create_club(bob, name="A")
    for player in [guest, ann] if already_a_member else [guest]:
        membership.join(club, player, "Gus" if player.is_guest else "")
    membership.hand_over(club.owner(), member(club, guest))
    guest_adopted.send(sender=None, guest=guest, account=ann)
    assert (players(club), club.owner().player, club.owner().nickname) == ([bob, ann], ann, "")


def test_a_guest_who_keeps_coming_keeps_their_session(club, clock, client_of, guest):
    client = client_of(guest)
    for _ in range(3):
        clock.advance(days=200)
        assert "sessionid" in client.get(club.path).cookies
    assert Session.objects.get().expire_date > clock.moment + timedelta(days=364)
    assert "sessionid" not in client.get(club.path).cookies


def test_pruning_spares_members_and_takes_unplayed_deals_and_deserted_clubs(
    club, clock, guest, ann
):
    played = play_a_day(club, clock, ann)
    deals.get_or_open(club)
    lonely = membership.create_club(
        User.objects.create_user("#lonely", is_guest=True), name="Lonely"
    )
    for days, clubs in [(30, [club, lonely]), (365, [club])]:
        clock.advance(days=days)
        lifecycle.sweep()
        prune()
        assert (list(Race.objects.all()), list(Club.objects.order_by("pk"))) == ([played], clubs)
        assert guest in players(club)


def test_an_export_has_clubs_and_seasons_but_no_link(club, clock, ann):
    play_a_day(club, clock, ann)
    data = export(ann)
    assert [(one["name"], one["owner"]) for one in data["clubs"]] == [("The Smiths", True)]
    assert [(one["place"], one["points"]) for one in data["club_seasons"]] == [(1, 1)]
    assert club.key not in str(data)


def test_a_moderator_deals_with_a_reported_name_without_seeing_the_link(
    club, client, client_of, cy
):
    client.post(f"{club.path}report/")
    cy.is_staff = cy.is_superuser = True
    cy.save()
    moderator, listing = client_of(cy), "/admin/clubs/club/"
    for path in (f"{listing}?reported_name__isempty=0", f"{listing}{club.pk}/change/"):
        page = moderator.get(path).text
        assert "The Smiths" in page
        assert club.key not in page
    moderator.post(listing, {"action": "erase_name", "_selected_action": club.pk})
    assert Club.objects.values_list("name", "reported_name").get() == (f"Club {club.pk}", "")
    moderator.post(listing, {"action": "dissolve", "_selected_action": club.pk})
    assert not Club.objects.exists()
