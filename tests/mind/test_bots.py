import random
from functools import reduce
from itertools import pairwise

import numpy as np
import pytest

from game.engine import rules
from game.engine.deals import deal
from game.engine.scoring import progress
from game.mind import grading, small_network
from game.mind import tables as sight
from game.mind.bots import next_plan, play
from game.mind.levels import LEVELS, paced
from game.mind.small_bots import lines
from game.mind.small_bots.guessing import show_cards
from game.mind.small_bots.network import judge, learn, trained_weights
from tests.mind.positions import with_hidden_cards_swapped


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_swapping_hidden_cards_does_not_change_a_bots_choice(level, suits):
    board, turn = deal("pysol:6", suits), 0
    while plan := next_plan(board, LEVELS[level], random.Random(turn)):
        swapped = with_hidden_cards_swapped(board, turn)
        assert next_plan(swapped, LEVELS[level], random.Random(turn)) == plan
        board, turn = reduce(rules.apply, plan.actions(), board), turn + 1
    assert turn > 10


@pytest.mark.parametrize("suits", [1, 2])
def test_a_guess_at_the_new_cards_is_laid_as_the_engine_would_lay_them(suits):
    position = deal("pysol:8", suits)
    for plan in play(position, LEVELS["medium"], random.Random(0)).plans:
        table = reduce(sight.after, plan.steps, sight.see(position))
        after = reduce(rules.apply, plan.actions(), position)
        if new := after.face_up() - position.face_up():
            coming = [card for column in after.columns for card in column if card in new]
            if len(coming) == len(new):  # none of them has left in a run
                faces = np.array([sight.face(card) for card in after.cards(coming)], np.uint8)
                [line], pool = lines.begin(*lines.flatten(table), 1)
                cards, _, shown = show_cards(line, pool, faces)
                assert (cards.tobytes(), shown) == (b"".join(sight.see(after)), len(new))
        position = after
    assert not position.stock


def test_counting_cards_changes_some_of_the_hard_bot_s_choices():
    counting = LEVELS["hard"]._replace(lines=200)
    careless = counting._replace(counts_cards=False)
    games = [play(deal("pysol:9", 2), level, random.Random(0)) for level in (counting, careless)]
    assert games[0].plans != games[1].plans


def test_a_higher_level_gets_further():
    boards = [deal(f"pysol:{number}", 4) for number in range(1, 11)]
    easy, medium, hard = (
        sum(progress(play(board, level, random.Random(0)).end).turned for board in boards)
        for level in map(LEVELS.get, ("easy", "medium", "hard"))
    )
    assert easy < medium < hard


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_bots_play_at_a_human_pace(level):
    plans, _ = play(deal("soie", 1), level, random.Random(0))
    times = [0, *(at_ms for at_ms, _ in paced(plans, level, random.Random(0)))]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert min(gaps) > 500
    assert 1200 < times[-1] / len(gaps) < 5000


def test_the_network_judges_alike_compiled_and_in_plain_python():
    board, compared = deal("pysol:7", 2), 0
    for plan in play(board, LEVELS["medium"], random.Random(0)).plans:
        table = reduce(sight.after, plan.steps, sight.see(board))
        if plan.deals or any(map(sight.turns_a_card, table)):
            packed = lines.begin(*lines.flatten(table), 1)
            [compiled] = judge(*packed, board.deals_left, 2, trained_weights())
            assert small_network.prospects(table, board.deals_left, 2) == pytest.approx(
                compiled, abs=1e-3
            )
            compared += 1
        board = reduce(rules.apply, plan.actions(), board)
    assert compared > 10


@pytest.mark.parametrize("outcome", [0.0, 1.0])
def test_learning_moves_an_estimate_towards_the_outcome(outcome):
    table, weights = sight.see(deal("pysol:1", 2)), trained_weights().copy()
    before, after = (learn(*lines.flatten(table), 5, 2, weights, outcome, 0.01) for _ in range(2))
    assert abs(after - outcome) < abs(before - outcome)


def test_every_grade_occurs_and_a_deal_always_gets_the_same():
    boards = [deal(f"pysol:{number}", 4) for number in range(1, 13)]
    assert {grading.grade(board) for board in boards} == {"easy", "medium", "hard"}
    assert grading.ease(boards[0]) == grading.ease(boards[0])


@pytest.mark.parametrize("thorough", [False, True])
def test_the_bots_consider_the_same_steps_as_the_engine_s_look_ahead(thorough):
    chance, gaps = random.Random(0), set()
    for _ in range(2000):
        table = tuple(_random_column(chance) for _ in range(10))
        [line], pool = lines.begin(*lines.flatten(table), 1)
        steps = np.empty((230, 3), np.int64)
        listed = steps[: lines._list_steps(line, pool, thorough, steps)].tolist()
        assert sorted(map(tuple, listed)) == sorted(sight.steps(table, thorough=thorough)), table
        gaps.add(table.count(b""))
    assert {0, 1, 2} <= gaps


def _random_column(chance):
    """Up to two runs of two suits, perhaps on a face-down card."""
    cards = []
    for _ in range(chance.choice([0, 1, 1, 1, 2, 2, 2])):
        suit, high = chance.choice([0, 16]), chance.randint(1, 13)
        cards += range(suit + high, suit + chance.randrange(high), -1)
    return bytes([sight.UNKNOWN] * (bool(cards) and chance.randrange(2)) + cards)
