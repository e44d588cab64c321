"""Where a bot account may take a seat."""

import pytest

from game.races import chat, lobby, matches
from game.races.formats.quick import quick_race
from game.races.ghosts import pick_ghost
from game.races.models import Race
from game.social import challenges
from tests.api.programs import Program, bot_account
from tests.races.staging import finished_race, finished_solo, refused, seated
from tools.harness.players import room, running_race


@pytest.mark.parametrize("terms", [{}, {"rated": True}, {"days": 1}, {"rounds": 3}])
def test_a_persons_room_is_closed_to_bots(ann, terms):
    with refused("no_bots"):
        lobby.join(room(ann, **terms).pk, bot_account().pk)


def test_the_api_refuses_it_too(ann):
    answer = Program(bot_account()).post(f"races/{room(ann).code}/join/", {}, 403)
    assert "no_bots" in answer.values()


def test_a_bot_neither_waits_for_the_next_round_there_nor_talks(ann, bob):
    race, robot = running_race(ann, bob, rounds=3), bot_account()
    with refused("no_bots"):
        matches.join(race, robot.pk)
    with refused("no_bots"):
        chat.say(race.pk, robot.pk, "beep")


def test_the_host_allows_bots_in_the_form(ann, client_of):
    client_of(ann).post("/races/", {"suits": 1, "allow_bots": "on"})
    race, robot = Race.objects.get(), bot_account()
    lobby.join(race.pk, robot.pk)
    assert seated(race) == [ann, robot]


def test_bots_stay_allowed_in_the_rematch(ann):
    robot = bot_account()
    following = matches.open_next_round(finished_race(ann, robot, allow_bots=True).pk, ann.pk)
    lobby.join(following.pk, robot.pk)
    assert seated(following) == [ann, robot]


def test_a_bots_room_takes_bots_and_people(ann):
    assert len(seated(room(bot_account(), bot_account(), ann))) == 3


def test_challenging_a_bot_lets_it_in(ann):
    robot = bot_account()
    race = challenges.send(ann.pk, robot.pk, suits=1, rated=False, days=1).race
    assert (race.allow_bots, seated(race)) == (True, [ann, robot])


def test_bots_have_their_own_quick_queue(ann, bob):
    peoples, bots = quick_race(ann, 1), quick_race(bot_account(), 1)
    assert (quick_race(bot_account(), 1), quick_race(bob, 1)) == (bots, peoples)
    with refused("no_bots"):
        lobby.join(peoples.pk, bot_account().pk)
    with refused("room_full"):
        lobby.join(bots.pk, ann.pk)


def test_a_person_is_not_offered_a_bots_ghost(ann):
    ghost = finished_solo(bot_account())
    assert (pick_ghost(ann, 1), pick_ghost(bot_account(), 1)) == (None, ghost)
