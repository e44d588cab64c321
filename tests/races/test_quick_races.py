from datetime import timedelta

from game.accounts.guests import create_guest, guest_adopted
from game.races import lifecycle
from game.races.formats.quick import CAPACITY, GATHERING, quick_race
from game.races.locking import changing
from game.races.models import Race
from tests.races.staging import age_lobby, connect, finished_solo, fresh, refused, seated
from tools.harness.players import account


def test_quick_racers_meet_by_number_of_suits(ann, bob, cy):
    race = quick_race(ann, 2)
    assert (race.rated, race.public, race.host, race.gathers_until) == (True, True, None, None)
    assert quick_race(cy, 4) != race
    assert quick_race(ann, 2) == quick_race(bob, 2) == race
    assert seated(race) == [ann, bob]


def test_a_full_quick_race_starts_at_once_and_the_next_player_gets_a_new_one(ann):
    races = [quick_race(account(), 1) for _ in range(CAPACITY)]
    assert [race.starts_at is not None for race in races[-2:]] == [False, True]
    assert quick_race(ann, 1) != races[0]


def test_a_full_quick_race_waits_for_whoever_is_absent_and_takes_nobody_else(ann, bob):
    race = quick_race(ann, 1)
    age_lobby(race, timedelta(seconds=5))
    others = [account() for _ in range(CAPACITY - 1)]
    assert {quick_race(player, 1) for player in others} == {race}
    assert (fresh(race).phase, quick_race(bob, 1) != race) == ("lobby", True)
    connect(race, ann, *others)
    age_lobby(race, GATHERING)
    lifecycle.sweep()
    assert fresh(race).phase == "countdown"


def test_a_guest_who_goes_to_sign_up_comes_back_to_the_queue(ann, client_of):
    guest = create_guest()
    race = quick_race(guest, 1)
    age_lobby(race, timedelta(minutes=2))
    lifecycle.sweep()
    assert seated(race) == []
    guest_adopted.send(None, guest=guest, account=ann)
    assert client_of(ann).get(race.get_absolute_url()).status_code == 200
    assert seated(race) == [ann]


def test_whoever_missed_the_start_is_queued_for_the_next_but_only_once(ann, bob, cy, client_of):
    race = quick_race(ann, 1)
    age_lobby(race, timedelta(minutes=2))
    for player in (bob, cy):
        quick_race(player, 1)
    connect(race, bob, cy)
    age_lobby(race, GATHERING)
    lifecycle.sweep()
    client = client_of(ann)
    assert client.get(race.get_absolute_url()).url == ann.seats.get().race.get_absolute_url()
    assert client.get(race.get_absolute_url()).status_code == 200


def test_a_bot_makes_a_lone_quick_racers_room_their_own(ann, bob):
    race = quick_race(ann, 1)
    with changing(race.pk) as race:
        race.format.before_bot(race, ann.pk)
    race = fresh(race)
    assert (race.host, race.rated, race.public) == (ann, False, False)
    assert quick_race(bob, 1) != race


def test_nobody_takes_over_a_room_with_others_in_it(ann, bob):
    quick_race(ann, 1)
    with refused("forbidden"), changing(quick_race(bob, 1).pk) as race:
        race.format.before_bot(race, bob.pk)


def test_a_lone_racer_leaves_for_a_solo_game_of_the_same_suits(client_of, ann):
    race = quick_race(ann, 4)
    answer = client_of(ann).post(f"/races/{race.code}/instead/")
    game = ann.games.get()
    assert (answer.url, game.deal.suits) == (game.get_absolute_url(), 4)
    assert fresh(race).phase == "expired"


def test_a_lone_racer_leaves_for_a_ghost_or_keeps_their_seat_if_there_is_none(client_of, ann, bob):
    race = quick_race(ann, 1)

    def ask_for_ghost():
        return client_of(ann).post(f"/races/{race.code}/instead/", {"choice": "ghost"}).url

    assert (ask_for_ghost(), seated(race)) == (race.get_absolute_url(), [ann])
    ghost = finished_solo(bob)
    assert ask_for_ghost() == Race.objects.get(seats__ghost=ghost).get_absolute_url()
    assert fresh(race).phase == "expired"
