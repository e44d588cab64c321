"""A player is in one rated race at a time, by any door."""

import pytest

from game.races import lobby
from game.races.formats.quick import quick_race
from tests.races.staging import STOP, connect, fresh, refused, seated
from tools.harness.players import game_in, play, room, running_race


@pytest.mark.parametrize("form", [{"suits": 1}, {"suits": 4}, {"suits": 1, "meanwhile": "on"}])
def test_queueing_again_leads_back_to_the_race_under_way(ann, bob, client_of, form):
    race = running_race(ann, bob, rated=True)
    assert client_of(ann).post("/races/quick/", form).url == race.get_absolute_url()
    assert ann.seats.count() == 1


def test_whoever_has_finished_or_races_friends_can_queue(ann, bob, cy):
    rated, friendly = running_race(ann, bob, rated=True), running_race(cy, bob)
    play(game_in(rated, ann), [STOP])
    assert quick_race(ann, 1) == quick_race(cy, 1) not in (rated, friendly)


@pytest.mark.parametrize("hosts", [True, False])
def test_a_rated_room_does_not_start_with_someone_who_is_racing(ann, bob, cy, hosts):
    first, host, rival = running_race(ann, bob, rated=True), *((ann, cy) if hosts else (cy, ann))
    second = room(host, rival, rated=True)
    lobby.set_ready(second.pk, rival.pk, True)
    with refused("already_racing"):
        lobby.start(second.pk, host.pk)
    play(game_in(first, ann), [STOP])
    connect(second, rival)
    lobby.start(second.pk, host.pk)
    assert fresh(second).phase == "countdown"


def test_a_place_in_the_queue_goes_when_another_rated_race_starts(ann, bob, cy):
    queue = quick_race(ann, 1)
    running_race(ann, bob, rated=True)
    assert quick_race(cy, 1) == queue
    assert seated(queue) == [cy]
