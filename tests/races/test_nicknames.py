import pytest
from django.test import Client

from game.accounts import nicknames
from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import NicknameReport, User
from game.races import chat, lobby, matches
from game.races.models import Race
from game.races.rooms import read_room
from tests.races.staging import connect, finished_race, refused, room_shown, seat_of
from tools.harness.players import room


def names_in(race):
    return [seat.player.nickname for seat in room_shown(race).seats]


def guest_in(race, nickname):
    guest = create_guest()
    lobby.join(race.pk, guest.pk, nickname)
    guest.refresh_from_db()
    return guest


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Mamie Jo", "Mamie Jo"),
        ("  Mamie \u00a0 Jo\t", "Mamie Jo"),
        ("Zoe\u0308", "Zoë"),
        ("Jean-Luc 2", "Jean-Luc 2"),
    ],
)
def test_a_guest_is_named_as_they_join_and_stays_a_numbered_guest(client, ann, typed, kept):
    race = room(ann)
    shown = client.post(f"/races/{race}/join/", {"nickname": typed}, follow=True).context["page"]
    host, guest = (seat["player"] for seat in shown["room"]["seats"])
    assert guest == {"name": shown["speaker"], "kind": "guest", "nickname": kept}
    assert host == {"name": ann.username, "kind": "account"}


@pytest.mark.parametrize(
    "typed",
    ["J", "J" * 21, "Guest 31", "Hard bot", "le modérateur", "<b>Jo</b>", "Jo\nJo", "Jo\0", "Jo 🕷"],
)
def test_a_refused_nickname_is_explained_and_makes_nobody_a_guest(client, ann, typed):
    race = room(ann)
    shown = client.post(f"/races/{race}/join/", {"nickname": typed}).context["page"]
    assert (shown["nickname"], bool(shown["nickname_error"])) == (typed, True)
    form = client.post("/races/", {"suits": 2, "rounds": 5, "nickname": typed}).context["form"]
    assert (list(form.errors), form["rounds"].value()) == (["nickname"], "5")
    assert not User.objects.filter(is_guest=True).exists()


def test_it_is_remembered_can_be_changed_and_is_proposed_at_sign_up(client, ann):
    client.post("/races/", {"suits": 1, "nickname": "Jo"})
    own, other = Race.objects.get(), room(ann)
    assert client.get(f"/races/{other}/").context["page"]["nickname"] == "Jo"
    client.post(f"/races/{other}/join/")
    assert (names_in(own), names_in(other)) == (["Jo"], [None, "Jo"])
    client.post(f"/races/{other}/join/", {"nickname": "Mamie Jo"})
    assert (names_in(own), names_in(other)) == (["Jo"], [None, "Mamie Jo"])
    assert 'value="Mamie-Jo"' in client.get("/accounts/signup/").text


def test_an_account_has_no_nickname(client_of, ann, bob):
    race = room(ann)
    assert client_of(bob).post(f"/races/{race}/join/", {"nickname": "<Bob>"}).status_code == 302
    assert names_in(race) == [None, None]


def test_no_two_names_in_a_room_are_the_same(ann):
    race = room(ann)
    guest_in(race, "Zoë")
    for taken in ("ZOE\u0308", ann.username.upper()):
        page = Client().post(f"/races/{race}/join/", {"nickname": taken})
        assert page.context["page"]["nickname_error"] == "Someone here already has that name."
    namesake = guest_in(room(ann), "zoë")
    lobby.join(race.pk, namesake.pk)
    assert names_in(race) == [None, "Zoë", "zoë 2"]
    lobby.join(race.pk, User.objects.create_user("ZOË").pk)
    assert names_in(race) == [None, "Zoë 3", "zoë 2", None]


def test_a_name_is_kept_for_whoever_misses_a_round(ann, bob):
    race = finished_race(ann, bob, absent := guest_in(room(ann), "Jo"))
    connect(race, ann, bob)
    following = matches.open_next_round(race.pk, ann.pk)
    with refused("name_taken"):
        guest_in(following, "jo")
    lobby.join(following.pk, absent.pk, "Josette")
    assert names_in(race)[2] == names_in(following)[2] == "Josette"


def test_a_guest_gives_way_to_an_account_that_signs_in_under_their_name(ann):
    race = room(ann)
    guest_in(race, "Max")
    other = guest_in(race, "Maxime")
    guest_adopted.send(sender=User, guest=other, account=User.objects.create_user("max"))
    assert names_in(race) == [None, "Max 2", None]


def test_the_host_resets_a_nickname_also_in_the_chat(ann, bob):
    race = room(ann, bob)
    rude = guest_in(race, "Rude")
    chat.say(race.pk, rude.pk, "hello")
    assert read_room(race.code).chat[0].player.nickname == "Rude"
    with refused("host_only"):
        lobby.reset_nickname(race.pk, bob.pk, seat_of(race, rude))
    with refused("no_such_seat"):
        lobby.reset_nickname(race.pk, ann.pk, seat_of(room(rude), rude))
    lobby.reset_nickname(race.pk, ann.pk, seat_of(race, rude))
    assert names_in(race) == [None, None, None]
    assert read_room(race.code).chat[0].player.nickname is None


def test_a_report_keeps_the_words_and_a_moderator_erases_them_everywhere(admin_client, ann):
    race = room(ann)
    rude = guest_in(race, "Rude")
    elsewhere = room(rude)
    for _ in range(2):
        lobby.report_nickname(race.pk, seat_of(race, rude))
    lobby.join(race.pk, rude.pk, "Polite")
    page = "/admin/moderation/reportednickname/"
    assert "Rude" in admin_client.get(page).text
    form = {"action": "erase", "_selected_action": [NicknameReport.objects.get().pk]}
    admin_client.post(page, form)
    assert (names_in(race), names_in(elsewhere)) == ([None, None], [None])
    assert (User.objects.get(pk=rude.pk).nickname, NicknameReport.objects.count()) == ("", 0)


def test_a_numbered_nickname_still_fits():
    assert nicknames.made_unique("W" * 17 + " ab", {"w" * 17 + " ab"}) == "W" * 17 + " 2"
