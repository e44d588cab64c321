import pytest
from django.utils import timezone

from game.play import dealing
from game.play.models import Game, Result
from game.statistics.bests import Bests, bests_before
from tools.harness.players import account

pytestmark = pytest.mark.django_db


@pytest.fixture
def win():
    player = account()

    def record(time_ms=100, moves=100, *, suits=1, seed=None, **facts):
        deal = dealing.typed_deal(seed, suits) if seed else dealing.picked_deal(suits)
        game = Game.objects.create(player=player, deal=deal, ended_at=timezone.now())
        plain = {"won": True, "ranked": not seed, "assisted": False, "paused": False}
        figures = {"time_ms": time_ms, "moves": moves, "score": 1300 - moves, "runs": 8}
        return Result.objects.create(game=game, scoring_version=1, **figures, **plain | facts)

    return record


def test_each_figure_is_compared_with_the_best_before_it(win):
    first, second = win(100, 120), win(100, 110)
    win(1, 1)
    assert bests_before(first) == Bests(None, None)
    assert bests_before(second) == Bests(100, 120)


@pytest.mark.parametrize(
    "unlike", [{"suits": 2}, {"seed": "x"}, {"assisted": True}, {"won": False}, {"voided": True}]
)
def test_a_clean_ranked_win_is_compared_only_with_its_like(win, unlike):
    win(**unlike)
    assert bests_before(win()) == Bests(None, None)


def test_a_paused_game_counts_for_its_players_own_best_time(win):
    win(100)
    assert bests_before(win(10, paused=True)).time_ms == 100
    assert bests_before(win(50)).time_ms == 10


def test_practice_is_compared_with_the_same_deal(win):
    win(10, seed="other")
    win(100, seed="same")
    assert bests_before(win(50, seed="same")).time_ms == 100
