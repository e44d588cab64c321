import random

import pytest

from game.arenas.pairing import Free, draw


def drawn(*free, others_playing=False, most_pairs=1000):
    pairs, for_bots = draw(free, others_playing=others_playing, most_pairs=most_pairs)
    return sorted(sorted(one.entrant for one in pair) for pair in pairs), [
        b.entrant for b in for_bots
    ]


def test_neighbours_in_the_standings_meet():
    free = [Free(place, place, waited=5) for place in (40, 2, 41, 90, 1, 88)]
    assert drawn(*free) == ([[1, 2], [40, 41], [88, 90]], [])


def test_the_odd_one_out_has_waited_least():
    assert drawn(Free(1, 1, 5), Free(2, 2, 6), Free(3, 9, 7)) == ([[2, 3]], [])


@pytest.mark.parametrize(
    ("waited", "others_playing", "third", "again"),
    [
        (5, False, [], True),
        (5, True, [], False),
        (8, True, [], True),
        (8, True, [Free(3, 3, 1, resting=True)], False),
    ],
)
def test_two_who_have_just_met_meet_again_only_with_nobody_else_in_sight(
    waited, others_playing, third, again
):
    two = Free(1, 1, waited, last_rival=2), Free(2, 2, waited, last_rival=1)
    assert drawn(*two, *third, others_playing=others_playing) == ([[1, 2]] * again, [])


def test_whoever_has_waited_twenty_seconds_alone_gets_the_bot():
    assert [drawn(Free(1, 1, waited))[1] for waited in (19.9, 20)] == [[], [1]]
    assert drawn(Free(1, 1, 30), Free(2, 500, 0)) == ([[1, 2]], [])


def test_a_draw_that_is_cut_short_starts_with_the_leaders_and_sends_nobody_to_the_bot():
    free = [Free(place, place, waited=25) for place in range(7, 0, -1)]
    assert drawn(*free, most_pairs=2) == ([[1, 2], [3, 4]], [])


def test_everyone_is_paired_once_and_never_with_the_last_rival_while_another_is_free():
    for seed in range(500):
        chance = random.Random(seed)
        players = list(range(chance.randint(3, 12)))
        met = chance.sample(players, 2 * chance.randint(0, len(players) // 2))
        last = {one: met[index ^ 1] for index, one in enumerate(met)}
        places = chance.sample(range(1, 30), len(players))
        free = [Free(one, places[one], chance.uniform(8, 19), last.get(one)) for one in players]
        pairs, _ = drawn(*free)
        paired = [one for pair in pairs for one in pair]
        assert len(paired) == len(set(paired)) == len(players) // 2 * 2, seed
        assert not any(last.get(one) == other for one, other in pairs), seed
