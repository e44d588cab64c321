from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.leaderboards.derive.rating_formula import Racer, Skill, rate, rating_from, rating_value

# Few values, so that equally rated racers meet often, also in a mixed field.
skills = st.builds(Skill, st.sampled_from([900, 1500, 1520, 2300]), st.sampled_from([60, 240]))
LAST = 99
stayers = st.builds(Racer, st.just(False), st.integers(1, 4), skills)
leavers = st.builds(Racer, st.just(True), st.just(LAST), skills)
fields = st.lists(stayers | stayers | leavers, min_size=2, max_size=9)


def equals_in(field):
    """Each pair of equally rated racers, the better placed first, with their new skills."""
    rated = sorted(zip(field, rate(field), strict=True))
    return [(a, b) for a, b in combinations(rated, 2) if a[0].skill == b[0].skill]


@given(fields)
def test_among_equal_players_equal_places_earn_the_same(field):
    for (one, one_after), (other, other_after) in equals_in(field):
        if one.place == other.place:
            assert one_after == other_after


@given(fields)
def test_among_equal_players_a_better_place_never_earns_less(field):
    for (_, better), (_, worse) in equals_in(field):
        assert better.mu >= worse.mu


@given(stayers, st.lists(stayers | leavers, min_size=1, max_size=8))
def test_leaving_never_pays(racer, others):
    stayed = rate([racer, *others])[0]
    left = rate([Racer(True, LAST, racer.skill), *others])[0]
    assert left.mu <= stayed.mu
    assert left.mu < racer.skill.mu


@given(fields, st.randoms())
def test_the_order_of_the_seats_changes_nothing(field, random):
    shuffled = random.sample(field, len(field))
    assert dict(zip(field, rate(field), strict=True)) == dict(
        zip(shuffled, rate(shuffled), strict=True)
    )


def test_two_tied_winners_each_earn_more_than_third_place():
    first, second, third, fourth = rate([Racer(False, place, Skill()) for place in (1, 1, 3, 4)])
    assert first == second
    assert first.mu > third.mu > fourth.mu


def test_a_draw_between_equals_moves_neither():
    drawn = rate([Racer(False, 1, Skill())] * 2)
    assert [skill.mu for skill in drawn] == pytest.approx([1500, 1500])


def test_beating_a_stronger_racer_earns_more():
    def gain(rival):
        return rate([Racer(False, 1, Skill()), Racer(False, 2, Skill(rival))])[0].mu - 1500

    assert gain(1900) > gain(1500) > gain(1100) > 0


@pytest.mark.parametrize("mu", [-40, 0, 1500, 3200])
def test_a_rating_is_read_back_from_its_place_on_the_table(mu):
    assert rating_from(rating_value(mu, provisional=True)) == (mu, True)
    assert rating_from(rating_value(mu, provisional=False)) == (mu, False)
