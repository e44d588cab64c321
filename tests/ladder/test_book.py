from functools import reduce
from itertools import pairwise

import pytest

from game.engine import rules
from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.ladder import book, fresh_deals
from game.ladder.rungs import levels_at
from game.mind.plans import Plan
from game.play.cast import CAST


def test_plans_are_written_down_and_read_back():
    plans = [Plan(((0, 12, 9), (3, 1, 4))), Plan((), deals=True), Plan(((9, 1, 0),), deals=True)]
    run = book.Run.of(plans, won=False)
    assert run.moves == "0c9314 + 910+"
    assert run.plans() == plans


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_book_has_a_legal_run_for_every_rung_on_every_deal(suits):
    deals = book.shipped(suits).values()
    assert len(deals) > fresh_deals.RESERVE
    for played in deals:
        for level in levels_at(suits):
            run = played.runs[level]
            actions = [action for plan in run.plans() for action in plan.actions()]
            assert actions
            assert reduce(rules.apply, actions, deal(played.seed, suits)).won == run.won


def test_a_new_level_is_played_and_the_others_are_kept():
    played = next(iter(book.shipped(1).values()))
    completed = book.completed(book.PlayedDeal(played.seed, 1, {"easy": played.runs["easy"]}))
    assert completed.runs["easy"] is played.runs["easy"]
    assert completed.runs["medium"].plans()


def test_rungs_have_names_of_their_own_and_never_go_back_to_fewer_suits():
    assert len({rung.slug for rung in CAST}) == len(CAST)
    assert all(lower.suits <= upper.suits for lower, upper in pairwise(CAST))
