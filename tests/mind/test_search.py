import random
from functools import reduce
from itertools import accumulate

import numpy as np
import pytest

from game.engine import rules
from game.engine.actions import DealRow, Move, Undo
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind.bots import play
from game.mind.compiling import compiled
from game.mind.features import LIFTS, column_lifts
from game.mind.levels import LEVELS, Level
from game.mind.network import EAGERNESS, MOVE_COST, WON, trained_network
from game.mind.numpy_network import Evaluator
from game.mind.plans import single_moves
from game.mind.search import best_first, lookahead
from game.mind.search.analysis import PositionAnalysis
from game.mind.search.best_first import NO_PROGRESS, pack, search, set_root
from game.mind.search.workspace import blank_workspace
from game.mind.tables import (
    RANK,
    UNKNOWN,
    after,
    face,
    run_length,
    see,
    steps,
    turns_a_card,
    unordered,
    unseen_faces,
)
from tests.mind.positions import FORK
from tests.support.boards import board

ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"

list_steps, show_cards = compiled(best_first.list_steps), compiled(best_first.show_cards)
draw = compiled(lookahead._draw)


def laid_out(table, unseen=b"", deals_left=0, suits=2):
    work = blank_workspace(suits)
    set_root(work, trained_network()[0], pack(table), np.array(list(unseen), np.uint8), deals_left)
    return work


def table_of(work, line):
    return tuple(bytes(work["cards"][at, : work["height"][at]]) for at in work["columns"][line])


def stack_steps(table, *, all_splits):
    return steps(table, all_splits=all_splits, stacks=True)


def random_table(chance):
    """Stacks of two suits, some on another card or a face-down one, and often empty columns."""

    def column():
        high = chance.randint(1, 13)
        ranks = range(high, chance.randrange(high), -1)
        under = chance.choice([[], [UNKNOWN], [chance.randint(1, 13)]])
        suits = accumulate((chance.random() < 0.4 for _ in ranks), lambda a, b: a != b)
        return bytes(under + [16 * suit + rank for suit, rank in zip(suits, ranks, strict=True)])

    return tuple(column() if chance.random() < 0.8 else b"" for _ in range(10))


@pytest.mark.parametrize("all_splits", [False, True])
def test_the_compiled_search_lists_the_same_steps_as_the_hints(all_splits):
    chance = random.Random(0)
    for _ in range(1000):
        work = laid_out(table := random_table(chance))
        listed = work["steps"][: list_steps(work, 0, False)].tolist()
        listed += work["steps"][: all_splits * list_steps(work, 0, True)].tolist()
        assert sorted(map(tuple, listed)) == sorted(stack_steps(table, all_splits=all_splits)), (
            table
        )


def test_steps_of_whole_stacks_become_legal_moves_that_lead_to_the_same_table():
    chance, longest = random.Random(1), 0
    for _ in range(400):
        start = table = random_table(chance)
        path = []
        while len(path) < 4 and (listed := list(stack_steps(table, all_splits=True))):
            path.append(chance.choice(listed))
            if any(map(turns_a_card, table := after(table, path[-1]))):
                break
        tables = [start]
        for source, count, target in (moves := single_moves(start, path)):
            giver, taker = tables[-1][source], tables[-1][target]
            assert not any(map(turns_a_card, tables[-1]))
            assert count <= run_length(giver)
            assert not taker or taker[-1] & RANK == (giver[-count] & RANK) + 1
            tables.append(after(tables[-1], (source, count, target)))
        assert len(set(tables)) == len(tables)
        assert tables[-1] == table or any(map(turns_a_card, tables[-1]))
        longest = max(longest, len(moves) - len(path))
    assert longest > 8


def test_two_empty_columns_move_four_runs_and_no_more():
    def counts(stack):
        table = see(board(f"AD {stack}", "TC", "", ""))
        return [step[1] for step in stack_steps(table, all_splits=False) if step[::2] == (0, 1)]

    assert counts("9S 8H 7S 6H 5H") == [5]
    assert counts("9S 8H 7S 6H 5S") == []


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_numpy_network_equals_the_compiled_one(suits):
    position, compared = deal("pysol:7", suits), 0
    for plan in play(position, LEVELS["medium"]).plans:
        unseen = unseen_faces(position)
        work = laid_out(see(position), unseen, position.deals_left, suits)
        search(work, trained_network()[0], 100)
        lines = np.flatnonzero(abs(work["value"][: work["line_count"]]) < WON / 2)
        tables = [table_of(work, line) for line in lines]
        if tables:
            outputs = Evaluator(unseen, position.deals_left, suits)(tables)
            value = outputs.value - MOVE_COST * work["moves"][lines]
            assert value == pytest.approx(work["value"][lines], abs=1e-3)
            assert outputs.potential == pytest.approx(work["potential"][lines], abs=1e-3)
        compared += len(tables)
        position = reduce(rules.apply, plan.actions(), position)
    assert compared > 200


@pytest.mark.parametrize("suits", [1, 2])
def test_a_guess_at_the_new_cards_is_laid_as_the_engine_would_lay_them(suits):
    position = deal("pysol:8", suits)
    for plan in play(position, LEVELS["medium"]).plans:
        ending = pack(plan.ending(see(position)))
        played = reduce(rules.apply, plan.actions(), position)
        new = played.face_up() - position.face_up()
        coming = [card for column in played.columns for card in column if card in new]
        if len(coming) == len(new):  # none of them has left in a run
            faces = np.array([face(card) for card in played.cards(coming)], np.uint8)
            shown, came = show_cards(ending, plan.deals, faces)
            assert (bytes(shown), came) == (bytes(pack(see(played))), len(new))
        position = played
    assert not position.stock


def test_a_deal_that_completes_a_run_turns_the_card_under_it():
    position = board("4D | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", stock=f"AS {ROW[3:]}")
    cards = [position.stock[0], position.columns[0][0], *position.stock[1:]]
    coming = np.array([face(card) for card in position.cards(cards)], np.uint8)
    shown, came = show_cards(pack(see(position)), True, coming)
    assert (bytes(shown), came) == (bytes(pack(see(rules.apply(position, DealRow())))), 11)


def test_however_few_lines_it_may_list_it_fills_the_gaps_and_deals():
    position = board("KS QS JS TS 9S 8S", "KH QH JH TH", *[""] * 8, stock=ROW)
    work = laid_out(see(position), unseen_faces(position), 1)
    assert work["value"][search(work, trained_network()[0], 1)] > NO_PROGRESS
    plan = PositionAnalysis(position, Level(1)).plan()
    assert not reduce(rules.apply, plan.actions(), position).stock


def test_it_tries_splitting_a_run_even_where_it_could_simply_deal():
    position = board("9S 8S 7S", "8H", stock=ROW)
    table = see(position)
    work = laid_out(table, unseen_faces(position), 1)
    search(work, trained_network()[0], 100)
    listed = {table_of(work, line) for line in range(work["line_count"])}
    assert listed == {table, after(table, (0, 1, 1))}


@pytest.mark.parametrize(("share", "deals"), [(0.5, False), (1.5, True)])
def test_a_deal_must_look_clearly_better_than_turning_a_card(share, deals):
    position = board("2D | 5S", "6S", stock=ROW)
    work = laid_out(see(position), unseen_faces(position), 1)
    search(work, trained_network()[0], 100)
    assert list(work["turns"][: work["line_count"]]) == [False, True]
    work["value"][0] = work["value"][1] + share * EAGERNESS
    assert (search(work, trained_network()[0], 100) == 0) == deals


def test_the_expert_wins_an_endgame_and_gives_up_a_lost_one():
    endgame = board("6S AS 5S", "KS QS JS TS 9S 8S 7S", "4S 3S 2S", *[""] * 7, runs=7)
    assert play(endgame, LEVELS["expert"]).end.won
    assert play(board("2D | 6H 5S", "6D"), LEVELS["expert"]).plans == []


def test_a_card_that_was_seen_and_hidden_again_is_known_and_no_other():
    def chance(position, seen):
        ending = after(see(position), (1, 1, 8))
        return PositionAnalysis(position, Level(100), seen).chance_after(ending, deals=False)

    peeked = Playthrough.start(FORK).play(Move(1, 1, 8)).play(Undo())

    def swapped(one, other):
        deck = list(FORK.deck)
        deck[one], deck[other] = deck[other], deck[one]
        return FORK._replace(deck=tuple(deck))

    known, queen, nine = FORK.columns[1][1], FORK.columns[0][1], FORK.columns[2][1]
    assert chance(swapped(known, queen), FORK.face_up()) == chance(FORK, FORK.face_up())
    assert chance(swapped(known, queen), peeked.seen) != chance(FORK, peeked.seen)
    assert chance(swapped(nine, queen), peeked.seen) == chance(FORK, peeked.seen)


def test_the_best_plans_start_with_the_plan_and_have_distinct_endings():
    analysis = PositionAnalysis(deal("pysol:8", 2), LEVELS["expert"])
    plans, chances = zip(*analysis.best_plans(3), strict=True)
    endings = [plan.ending(analysis.table) for plan in plans]
    assert (plans[0], chances[0]) == (analysis.plan(), analysis.estimate())
    assert len(set(map(unordered, endings))) == 3
    assert chances[1] >= chances[2] == analysis.chance_after(endings[2], deals=plans[2].deals)
    assert PositionAnalysis(board("2D | 6H 5S", "6D"), LEVELS["expert"]).best_plans(3) == []


def test_a_playout_turns_the_card_that_its_layout_puts_there_in_either_order():
    position = board("2D 3D | 5S", "4D | 9S", stock=ROW)
    table, starts = see(position), np.cumsum((0, *position.face_down), dtype=np.uint8)
    layout = np.arange(1, 14, dtype=np.uint8)

    def turned(*columns):
        taken, left, faces = np.zeros(len(layout), np.bool_), list(table), {}
        for column in columns:
            left[column] = left[column][:-1]
            shown, unseen = draw(pack(left), False, 1, layout, starts, taken)
            left = bytes(shown).split(b"\0")[:-1]
            faces[column] = left[column][-1]
        return faces, list(unseen)

    assert turned(0, 1) == turned(1, 0) == ({0: 2, 1: 3}, [1, *range(4, 14)])
    shown, unseen = draw(pack(table), True, 1, layout, starts, np.zeros(len(layout), np.bool_))
    assert [column[-1] for column in bytes(shown).split(b"\0")[:-1]] == list(range(4, 14))
    assert list(unseen) == [1, 2, 3]


@pytest.mark.parametrize(
    ("column", "by_runs", "by_stacks"),
    [
        ("9S 8S 4H", {5, 10}, {5, 10}),
        ("9S 8H", {9, 10}, {10}),  # an empty column takes the 8 for a while
        ("4S 5H", {6}, {6}),  # the 4 goes on the 5, once that has moved
        ("7S 2H 7H", {3, 8, 16 + 8}, {3, 8, 16 + 8}),
    ],
)
def test_clearing_a_column_needs_a_place_for_each_run(column, by_runs, by_stacks):
    lifts = [0] * (3 * LIFTS)
    column_lifts(see(board(column))[0], lifts)
    assert lifts[LIFTS - 1] == sum(1 << n for n in by_runs) + sum(1 << 32 + n for n in by_stacks)
