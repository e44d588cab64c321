from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from game.protocol.errors import Refused
from game.races import lobby
from game.races.formats.hosted import Hosted
from game.races.models import Race
from game.social import challenges, relations
from game.social.models import Challenge
from game.social.presenting import challenge_lists
from tests.accounts.visitors import errors, member
from tools.harness.players import room

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe():
    return member("Zoé")


@pytest.fixture
def noel():
    return member("Noël")


def send(challenger, challenged, **terms):
    return challenges.send(challenger.pk, challenged.pk, **{"suits": 1, "rated": False} | terms).pk


def shown(*players):
    lists = challenge_lists([player.pk for player in players])
    return [[each.status for each in lists[player.pk].challenges] for player in players]


def test_accepting_twice_seats_both_in_one_private_room_on_the_challengers_terms(zoe, noel):
    challenge = send(zoe, noel, suits=2, rated=True)
    assert not Race.objects.exists()
    challenges.accept(challenge, noel.pk)
    challenges.accept(challenge, noel.pk)
    race = Race.objects.get()
    assert (race.host, race.capacity, race.public) == (zoe, 2, False)
    assert (race.deal.suits, race.rated, race.deal.secret) == (2, True, True)
    assert [seat.player for seat in race.seats.all()] == [zoe, noel]
    assert shown(zoe, noel) == [["accepted"], ["accepted"]]
    for player in (zoe, noel):
        lobby.leave(race.pk, player.pk)
    assert shown(zoe, noel) == [[], []]


def test_only_the_challenged_player_answers(zoe, noel):
    challenge, stranger = send(zoe, noel), member("Eve")
    for act, player in [
        (challenges.accept, zoe),
        (challenges.accept, stranger),
        (challenges.decline, stranger),
        (challenges.dismiss, stranger),
    ]:
        with pytest.raises(Refused):
            act(challenge, player.pk)
    assert shown(zoe, noel, stranger) == [["pending"], ["pending"], []]


@pytest.mark.parametrize(
    ("end", "challenger_sees"),
    [
        (lambda pk, zoe, noel: challenges.decline(pk, noel), ["declined"]),
        (lambda pk, zoe, noel: relations.block(noel, zoe), ["declined"]),
        (lambda pk, zoe, noel: challenges.dismiss(pk, zoe), []),
        (lambda pk, zoe, noel: Challenge.objects.update(expires_at=timezone.now()), ["expired"]),
    ],
    ids=["declined", "blocked", "withdrawn", "expired"],
)
def test_a_challenge_that_has_ended_cannot_be_accepted(zoe, noel, end, challenger_sees):
    challenge = send(zoe, noel)
    end(challenge, zoe.pk, noel.pk)
    assert shown(zoe, noel) == [challenger_sees, []]
    with pytest.raises(Refused):
        challenges.accept(challenge, noel.pk)
    assert not Race.objects.exists()


def test_a_block_leaves_other_challenges_alone(zoe, noel):
    ada = member("Ada")
    send(ada, noel)
    send(zoe, ada)
    relations.block(noel.pk, zoe.pk)
    assert shown(ada) == [["pending", "pending"]]


def test_a_second_challenge_replaces_the_first_and_pestering_is_stopped_for_a_while(zoe, noel):
    for _ in range(challenges.MAX_SENT_TO_ONE):
        send(zoe, noel)
    assert shown(zoe, noel) == [["pending"], ["pending"]]
    with pytest.raises(Refused):
        send(zoe, noel)
    Challenge.objects.update(sent_at=F("sent_at") - challenges.MEMORY)
    send(zoe, noel)
    assert Challenge.objects.count() == 1


def test_a_challenge_stays_open_if_its_room_cannot_be(zoe, noel):
    challenge = send(zoe, noel)
    for _ in range(Hosted.most_open):
        room(zoe)
    with pytest.raises(Refused):
        challenges.accept(challenge, noel.pk)
    assert shown(noel) == [["pending"]]


def test_the_form_refuses_bad_terms_oneself_and_a_blocker(client, zoe, noel):
    client.force_login(zoe)
    assert errors(client.post("/players/Noël/challenge/", {"suits": 3}))
    assert errors(client.post("/players/Zoé/challenge/", {"suits": 1}))
    relations.block(noel.pk, zoe.pk)
    assert errors(client.post("/players/Noël/challenge/", {"suits": 1}))
    assert not Challenge.objects.exists()


def open_rooms():
    return list(Race.objects.filter(ended_at=None))


def test_ones_own_form_is_not_offered(client, zoe):
    client.force_login(zoe)
    page = client.get("/players/ZOÉ/challenge/", follow=True).text
    assert "Choose someone else" in page
    assert "Send the challenge" not in page


@pytest.mark.django_db(transaction=True)
def test_challenges_that_cross_and_are_accepted_together_open_one_room(zoe, noel):
    together = Barrier(2)

    def accept(challenge, player):
        with closing(connection):
            together.wait()
            challenges.accept(challenge, player.pk)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(accept, [send(zoe, noel), send(noel, zoe, suits=2)], [noel, zoe]))
    assert {seat.player for seat in Race.objects.get().seats.all()} == {zoe, noel}
    assert shown(zoe, noel) == [["accepted"], ["accepted"]]


def test_a_later_challenge_takes_the_place_of_a_room_that_has_not_started(zoe, noel):
    challenges.accept(send(zoe, noel), noel.pk)
    challenges.accept(send(noel, zoe, suits=2), zoe.pk)
    assert [race.deal.suits for race in open_rooms()] == [2]
    assert shown(zoe, noel) == [["accepted"], ["accepted"]]


@pytest.mark.parametrize("by_the_host", [True, False])
def test_a_block_closes_the_room_of_an_accepted_challenge_however_old(zoe, noel, by_the_host):
    challenges.accept(send(zoe, noel), noel.pk)
    Challenge.objects.update(sent_at=F("sent_at") - challenges.MEMORY)
    send(member("Ada"), member("Eve"))  # which prunes old challenges
    relations.block(*((zoe.pk, noel.pk) if by_the_host else (noel.pk, zoe.pk)))
    assert not open_rooms()
    assert not Race.objects.get().seats.exists()


def test_a_block_is_no_way_out_of_a_race_that_has_started(zoe, noel):
    challenges.accept(send(zoe, noel), noel.pk)
    lobby.start(Race.objects.get().pk, zoe.pk)
    relations.block(noel.pk, zoe.pk)
    assert [race.seats.count() for race in open_rooms()] == [2]


def test_a_block_does_not_close_a_room_that_has_gone_to_someone_else(zoe, noel):
    challenges.accept(send(zoe, noel), noel.pk)
    lobby.leave(Race.objects.get().pk, noel.pk)
    lobby.join(Race.objects.get().pk, member("Ada").pk)
    relations.block(noel.pk, zoe.pk)
    assert [race.seats.count() for race in open_rooms()] == [2]


def test_a_challenge_between_a_person_and_a_bot_cannot_be_rated(client):
    person, bot = member("Ann"), member("Hal", is_bot=True)
    client.force_login(person)
    address = f"{bot.get_absolute_url()}challenge/"
    assert "is never rated" in client.get(address).text
    client.post(address, {"suits": 1, "rated": "on"})
    assert not Challenge.objects.get().rated
