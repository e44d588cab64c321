import pytest

from game.percentages import whole_percent


@pytest.mark.parametrize(
    ("part", "whole", "percent"),
    [(1, 8, 13), (5, 8, 63), (29, 200, 15), (1, 3, 33), (2, 3, 67), (0.125, 1, 13)],
)
def test_halves_round_up(part, whole, percent):
    assert whole_percent(part, whole) == percent


def test_only_nothing_is_0_and_only_the_whole_is_100():
    assert [whole_percent(part, 1000) for part in (0, 1, 999, 1000)] == [0, 1, 99, 100]
    assert whole_percent(199, 200) == 99
