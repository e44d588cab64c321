import pytest

from game.engine.scoring import Progress
from game.play.state import LogState
from game.protocol.play import Status
from game.races.placing import places


def reached(runs, turned, links, at_ms=0, status=Status.STOPPED):
    return LogState(cards=None, best=Progress(runs, turned, links), best_ms=at_ms, status=status)


@pytest.mark.parametrize(
    ("ahead", "behind"),
    [
        (reached(8, 44, 0, 100, Status.WON), reached(8, 44, 0, 101, Status.WON)),
        (reached(8, 44, 0, 900, Status.WON), reached(7, 44, 11, 1)),
        (reached(1, 5, 0, 900), reached(0, 44, 60, 1)),
        (reached(1, 6, 0, 900), reached(1, 5, 60, 1)),
        (reached(1, 5, 9, 900), reached(1, 5, 8, 1)),
        (reached(1, 5, 9, 1), reached(1, 5, 9, 2, Status.PLAYING)),
        (reached(0, 0, 0), reached(7, 44, 11, 1, Status.FORFEITED)),
    ],
    ids=["time", "win", "runs", "turned", "links", "earliest", "forfeit"],
)
def test_each_rule_of_placing_outweighs_the_later_ones(ahead, behind):
    assert list(places({1: behind, 2: ahead}).items()) == [(2, 1), (1, 2)]


def test_equals_share_a_place_and_the_next_is_skipped():
    quitters = {4: reached(5, 0, 0, 0, Status.FORFEITED), 5: reached(0, 0, 0, 0, Status.FORFEITED)}
    states = {1: reached(0, 1, 0), 2: reached(0, 2, 0), 3: reached(0, 2, 0), **quitters}
    assert places(states) == {2: 1, 3: 1, 1: 3, 4: 4, 5: 4}
