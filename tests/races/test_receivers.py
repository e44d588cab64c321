import pytest

from game.accounts.guests import create_guest, guest_adopted
from game.races import chat, lobby, matches
from tests.races.staging import finish, fresh, refused, seat_of, seated
from tools.harness.players import game_in, room, running_race


@pytest.fixture
def guest(db):
    return create_guest()


def sign_up(guest, account):
    guest_adopted.send(sender=type(guest), guest=guest, account=account)


def test_a_guest_who_signs_up_mid_race_keeps_their_seat_game_and_words(guest, ann, bob):
    race = running_race(guest, bob)
    game = game_in(race, guest)
    chat.say(race.pk, guest.pk, "one moment")
    sign_up(guest, ann)
    assert (fresh(race).host, seated(race), game_in(race, ann)) == (ann, [ann, bob], game)
    assert race.remarks.get().player == ann


def test_signing_in_never_gives_an_account_two_seats(guest, ann):
    race = room(guest, ann)
    sign_up(guest, ann)
    assert (fresh(race).host, seated(race)) == (ann, [ann])


def test_signing_up_does_not_undo_a_kick(guest, ann, bob):
    race = room(bob, guest)
    lobby.kick(race.pk, bob.pk, seat_of(race, guest))
    sign_up(guest, ann)
    with refused("kicked"):
        lobby.join(race.pk, ann.pk)


def test_a_latecomer_who_signs_up_still_has_a_seat_in_the_next_round(guest, ann, bob, cy):
    race = running_race(ann, bob, rounds=2)
    matches.join(race, guest.pk, "Gus")
    sign_up(guest, cy)
    following = matches.open_next_round(finish(race, ann).pk, ann.pk)
    assert [(seat.player, seat.nickname) for seat in following.seats.all()] == [(ann, ""), (cy, "")]
