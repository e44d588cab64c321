import random
from functools import reduce
from itertools import pairwise

import pytest

from game.engine import rules
from game.engine.deals import deal
from game.engine.scoring import progress
from game.mind import grading
from game.mind.bots import next_plan, play
from game.mind.levels import LEVELS, Level, Lookahead, paced
from tests.mind.positions import with_hidden_cards_swapped


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_swapping_hidden_cards_does_not_change_a_bots_choice(name, suits):
    board, level = deal("pysol:6", suits), LEVELS[name]
    plans = play(board, LEVELS["medium"]).plans
    assert len(plans) > 10
    for turn, plan in enumerate(plans):
        if level.noise or turn % 8 == 0:  # the slower levels get a sample of the game's positions
            swapped = with_hidden_cards_swapped(board, turn)
            assert next_plan(swapped, level) == next_plan(board, level)
        board = reduce(rules.apply, plan.actions(), board)


def test_looking_ahead_changes_some_choices():
    looking = Level(200, lookahead=Lookahead(contenders=4, lines=120))
    assert play(deal("pysol:9", 2), looking).plans != play(deal("pysol:9", 2), Level(200)).plans


def test_a_bots_errors_come_from_its_chance_or_else_from_the_table():
    board, easy = deal("pysol:9", 2), LEVELS["easy"]
    assert play(board, easy) == play(board, easy)
    assert play(board, easy, random.Random(0)) != play(board, easy, random.Random(1))


def test_a_higher_level_gets_further():
    boards = [deal(f"pysol:{number}", 4) for number in range(1, 7)]
    easy, medium, hard = (
        sum(progress(play(board, level).end).turned for board in boards)
        for level in map(LEVELS.get, ("easy", "medium", "hard"))
    )
    assert easy < medium < hard


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_bots_play_at_a_human_pace(level):
    plans, _ = play(deal("soie", 1), LEVELS["medium"])
    times = [0, *(at_ms for at_ms, _ in paced(plans, level, random.Random(0)))]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert min(gaps) > 500
    assert 1200 < times[-1] / len(gaps) < 5000


def test_every_grade_occurs_and_a_deal_always_gets_the_same():
    boards = [deal(f"pysol:{number}", 4) for number in range(1, 7)]
    assert {grading.grade(board) for board in boards} == {"easy", "medium", "hard"}
    assert grading.ease(boards[0]) == grading.ease(boards[0])
