import numpy as np
import pytest

from benchmarks.coach_fit import Estimates, regress

TRUE_WEIGHTS = np.array([1.3, -0.3, 0.2, 1.5, -1.0])


def lost_game(odds, unseen, slips):
    """Its luck is that of a game whose true chances are given by the `TRUE_WEIGHTS`."""
    both = np.stack([odds, odds - slips], axis=1)
    unseen = np.stack([unseen, unseen], axis=1)
    terms = np.stack([both, both * unseen, np.ones_like(both), unseen, unseen**2], axis=2)
    best, played = (1 / (1 + np.exp(-terms @ TRUE_WEIGHTS))).T
    return Estimates(1 / (1 + np.exp(-both)), terms, np.append(best[1:], 0) - played, won=False)


@pytest.mark.parametrize("usual_odds", [0, 3])
def test_the_fit_finds_the_true_chances_of_a_player_who_slips_often(usual_odds):
    chance, unseen = np.random.default_rng(0), np.linspace(0.9, 0, 30)
    games = [
        lost_game(chance.normal(usual_odds, 1.5, 30), unseen, chance.exponential(0.3, 30))
        for _ in range(300)
    ]
    assert regress(games) == pytest.approx(TRUE_WEIGHTS, abs=0.1)
