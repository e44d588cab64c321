import msgspec

from game.protocol.races import Phase
from game.races import placing, spectating
from tests.races.staging import STOP, fresh, seat_of
from tests.support.players import game_in, play, running_race
from tests.support.winning import ACTIONS


def faces_shown(race, player):
    states, seat = placing.seat_states(fresh(race)), seat_of(race, player)
    public = spectating.public_cards(fresh(race), states.values())
    faces = spectating.seat_board(seat, states[seat], public).board.faces
    return {card for card, face in enumerate(faces) if face}


def test_spectators_of_a_friendly_race_see_what_the_racer_sees(ann, bob):
    race = running_race(ann, bob)
    state = play(game_in(race, ann), ACTIONS[:20])
    assert faces_shown(race, ann) == state.cards.board.face_up()


def test_spectators_of_a_rated_race_see_no_more_than_the_last_who_is_still_playing(ann, bob, cy):
    race = running_race(ann, bob, cy, rated=True)
    leader, second, last = (
        play(game_in(race, player), ACTIONS[:count]).cards
        for player, count in ((ann, 70), (bob, 20), (cy, 3))
    )
    assert faces_shown(race, ann) == last.seen
    play(game_in(race, cy), [STOP])
    assert faces_shown(race, ann) == second.seen
    play(game_in(race, bob), [STOP])
    assert faces_shown(race, ann) == leader.board.face_up() > second.seen > last.seen


def test_a_standing_holds_no_card(ann, bob):
    state = play(game_in(running_race(ann, bob), ann), [["deal"]])
    standing = spectating.standing(1, Phase.RACING, state)
    assert msgspec.to_builtins(standing.shape) == {
        "heights": (7, 7, 7, 7, 6, 6, 6, 6, 6, 6),
        "face_down": (5, 5, 5, 5, 4, 4, 4, 4, 4, 4),
        "runs": 0,
        "deals_left": 4,
    }
    statuses = [spectating.status_in(phase, state) for phase in (Phase.COUNTDOWN, Phase.FINISHED)]
    assert (standing.status, statuses) == ("playing", ["waiting", "timed_out"])
