import math

from game.engine import rules
from game.engine.actions import Move, Undo
from game.engine.deals import deal
from game.mind.solver.review import review
from game.mind.solver.search import solve
from tests.mind.positions import BLUNDER, FORK, GOOD, TOO_LATE, wins


def test_it_finds_the_losing_move_and_a_win_from_just_before():
    shares = []
    found = review(FORK, [GOOD, Undo(), BLUNDER, TOO_LATE], math.inf, shares.append)
    assert found.verdicts == ["win", "win", "win", "none", "none"]
    assert found.last_chance == 2
    assert wins(FORK, found.line)
    assert shares == sorted(set(shares))
    assert 0 < shares[0] <= shares[-1] < 1


def test_a_blunder_that_was_undone_shows_in_the_timeline_but_is_not_blamed():
    found = review(FORK, [BLUNDER, TOO_LATE, Undo(), Undo(), GOOD], math.inf)
    assert found.verdicts == ["win", "none", "none", "none", "win", "win"]
    assert found.last_chance == 5
    assert wins(rules.apply(FORK, GOOD), found.line)


def test_a_won_game_needs_no_search():
    start = deal("soie", 1)
    win, searches = solve(start, math.inf), []
    found = review(start, win, math.inf, searches.append)
    assert found == (["win"] * (len(win) + 1), len(win), [])
    assert not searches


def test_a_game_lost_from_the_start_blames_no_move():
    assert review(rules.apply(FORK, BLUNDER), [TOO_LATE], math.inf) == (["none"] * 2, None, [])


def test_what_there_was_no_time_for_is_not_called_lost():
    found = review(FORK, [BLUNDER, TOO_LATE], 0, known_win=solve(FORK, math.inf))
    assert (found.verdicts, found.last_chance) == (["win", "unknown", "unknown"], 0)


def test_the_line_may_run_through_moves_that_were_taken_back():
    other = Move(9, 1, 3)
    rest = solve(rules.apply(rules.apply(FORK, GOOD), other), math.inf)
    found = review(FORK, [other, GOOD, Undo()], 0, known_win=[GOOD, other, *rest])
    assert found.last_chance == 3
    assert wins(rules.apply(FORK, other), found.line)
