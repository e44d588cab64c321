import pytest

from game.play import log, starting
from game.play.models import Result
from game.races import ghosts, lifecycle
from game.races.formats.ghost import GhostRace
from game.races.timelines import Ghost
from tests.play.logs import retime
from tests.races.staging import STOP, finished_solo, fresh, refused
from tools.harness.players import game_in, let_time_pass, play, room, running_race, solo_game
from tools.harness.winning import ACTIONS


def a_second_apart(game):
    retime(game, lambda seq: seq * 1000)
    return game


def test_a_ghost_keeps_its_games_pace(ann):
    ghost = Ghost(*log.read([a_second_apart(finished_solo(ann))]))
    assert [ghost.at(ms).seq for ms in (0, 999, 1000, 5500)] == [0, 0, 1, 5]
    assert [ghost.at(ms).status for ms in (5500, 10**9)] == ["playing", "won"]


def test_a_ghost_does_not_pause(ann):
    game = finished_solo(ann, [ACTIONS[0], ["pause"], ["resume"], ACTIONS[1], STOP])
    ghost = Ghost(*log.read([a_second_apart(game)]))
    assert (ghost.at(2000).status, ghost.at(3000).cards.moves) == ("playing", 2)


def test_a_ghost_race_is_practice_and_the_ghost_gets_all_its_time(ann, bob):
    race = GhostRace.against(ann, a_second_apart(finished_solo(bob)))
    let_time_pass(race, lifecycle.COUNTDOWN)
    assert not game_in(race, ann).ranked
    play(game_in(race, ann), [*ACTIONS[:50], STOP])
    assert (fresh(race).phase, [seat.place for seat in race.seats.all()]) == ("finished", [2, 1])


def test_only_a_whole_game_on_a_spent_deal_can_be_raced(ann, bob, cy):
    race = running_race(ann, bob)
    play(game_in(race, ann), [STOP])
    deal = finished_solo(bob, [STOP]).deal
    played_on = starting.start_practice(bob, deal, deal.board())
    play(played_on, [STOP])
    played_on.refresh_from_db()
    for game in (solo_game(ann), game_in(race, ann), played_on):
        with refused("forbidden"):
            GhostRace.against(cy, game)


def test_a_ghost_sits_only_in_a_friendly_room_on_its_own_deal(ann, bob):
    game = finished_solo(bob, [STOP])
    with refused("friendly_only"):
        ghosts.seat_ghost(room(ann, rated=True).pk, game)
    with pytest.raises(ValueError, match="the race's deal"):
        ghosts.seat_ghost(room(ann).pk, game)


def test_the_ghost_on_offer_is_a_good_game_on_a_deal_new_to_the_player(ann, bob, cy):
    win, partial = finished_solo(bob), finished_solo(cy, [*ACTIONS[:60], STOP])
    finished_solo(cy, [STOP])
    assert ghosts.pick_ghost(ann, 1) == win
    assert ghosts.pick_ghost(bob, 1) == partial
    assert ghosts.pick_ghost(ann, 2) is None
    Result.objects.filter(game=win).update(voided=True)
    assert ghosts.pick_ghost(cy, 1) is None
