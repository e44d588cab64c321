"""A player in the quick-race queue who plays solo while they wait."""

from datetime import timedelta

from django.utils import timezone

from game.play import log
from game.races import lifecycle, lobby
from game.races.formats.quick import ASKING, CAPACITY, GATHERING, SEAT_LIFETIME, quick_race
from game.races.models import Race
from tests.races.staging import age_lobby, connect, fresh, seated
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS


def wait(race, time):
    """With everyone's page open."""
    age_lobby(race, time)
    connect(race, *seated(race))
    lifecycle.sweep()
    return fresh(race)


def test_the_solo_table_keeps_the_place_until_it_is_given_up(ann, client_of):
    client, race = client_of(ann), quick_race(ann, 2)
    for _ in range(2):
        page = client.post("/races/quick/", {"suits": 2, "meanwhile": "on"}, follow=True)
    assert f'data-race="{race.code}"' in page.text
    assert ann.games.get().deal.suits == 2
    assert seated(wait(race, timedelta(minutes=5))) == [ann]
    assert f'data-race="{race.code}"' in client.post("/play/new/", {"suits": 1}, follow=True).text
    lobby.leave(race.pk, ann.pk)
    assert 'id="queue"' not in client.get("/play/").text


def test_saying_yes_starts_the_race_and_keeps_the_solo_game(ann, bob, client_of):
    solo = solo_game(ann)
    play(solo, ACTIONS[:3])
    client = client_of(ann)
    client.post("/races/quick/", {"suits": 1, "meanwhile": "on"})
    race = quick_race(bob, 1)
    assert client.post("/races/quick/", {"suits": 1}).url == race.get_absolute_url()
    assert fresh(race).gathers_until <= timezone.now() + GATHERING
    assert wait(race, GATHERING).phase == "countdown"
    assert seated(race) == [ann, bob]
    assert f'data-game="{solo.public_id}"' in client.get("/play/").text
    assert log.state_of(log.games().get(pk=solo.pk, ended_at=None)).seq == 3


def test_silence_is_no_and_the_rival_waits_for_it_only_so_long(ann, bob):
    quick_race(ann, 1, playing_solo=True)
    race = wait(quick_race(bob, 1), GATHERING)
    assert (race.phase, seated(race)) == ("lobby", [ann, bob])
    race = wait(race, ASKING - GATHERING)
    assert (race.phase, race.gathers_until, seated(race)) == ("lobby", None, [bob])
    assert (race.format.visit(race, ann), ann.seats.count()) == (None, 0)


def test_even_a_full_room_starts_without_whoever_has_not_said_yes(ann):
    race = quick_race(ann, 1, playing_solo=True)
    connect(race, ann)
    others = [account() for _ in range(CAPACITY - 1)]
    assert {quick_race(player, 1).phase for player in others} == {"lobby"}
    assert (wait(race, ASKING).phase, seated(race)) == ("countdown", others)
    assert not ann.games.exists()


def test_taking_the_last_seat_from_a_solo_table_is_no_yes(ann):
    for _ in range(CAPACITY - 1):
        race = quick_race(account(), 1)
    connect(race, *seated(race))
    assert quick_race(ann, 1, playing_solo=True).phase == "lobby"


def test_a_solo_table_that_was_closed_is_not_queued_again_unasked(ann, client_of):
    race = quick_race(ann, 1, playing_solo=True)
    age_lobby(race, SEAT_LIFETIME)
    lifecycle.sweep()
    client_of(ann).get(race.get_absolute_url())
    assert (Race.objects.get().phase, ann.seats.exists()) == ("expired", False)
