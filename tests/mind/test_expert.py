import random
from functools import reduce
from itertools import accumulate

import numpy as np
import pytest

from game.engine import rules
from game.engine.actions import DealRow, Move, Undo
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind import tables as sight
from game.mind.appraisal import Appraiser
from game.mind.bots import play
from game.mind.levels import LEVELS
from game.mind.network import ENDING, MOVE_COST, PROMISE, trained_network
from game.mind.search import best_first
from game.mind.search.deliberation import Deliberation, pack
from game.mind.search.workspace import new_desk
from game.mind.small_bots.network import HOPELESS
from game.mind.transfers import spelt_out, transfers
from tests.mind.positions import FORK
from tests.support.boards import board

ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"


def laid_out(desk, table, unseen=b"", deals_left=0):
    faces = np.array(list(unseen), np.uint8)
    best_first.lay_out(desk, trained_network()[0], pack(table), faces, deals_left)


def random_table(chance):
    """Stacks of two suits, some on another card or a face-down one, and often empty columns."""

    def column():
        high = chance.randint(1, 13)
        ranks = range(high, chance.randrange(high), -1)
        under = chance.choice([[], [sight.UNKNOWN], [chance.randint(1, 13)]])
        suits = accumulate((chance.random() < 0.4 for _ in ranks), lambda a, b: a != b)
        return bytes(under + [16 * suit + rank for suit, rank in zip(suits, ranks, strict=True)])

    return tuple(column() if chance.random() < 0.8 else b"" for _ in range(10))


@pytest.mark.parametrize("thorough", [False, True])
def test_the_expert_considers_the_same_transfers_as_the_hints(thorough):
    chance, desk = random.Random(0), new_desk(2)
    for _ in range(1000):
        laid_out(desk, table := random_table(chance))
        listed = desk["steps"][: best_first.list_steps(desk, 0, thorough)].tolist()
        assert sorted(map(tuple, listed)) == sorted(transfers(table, thorough=thorough)), table


def test_transfers_are_spelt_out_as_legal_moves_that_lead_to_the_same_table():
    chance, longest = random.Random(1), 0
    for _ in range(400):
        start = table = random_table(chance)
        path = []
        while len(path) < 4 and (steps := list(transfers(table, thorough=True))):
            path.append(chance.choice(steps))
            if any(map(sight.turns_a_card, table := sight.after(table, path[-1]))):
                break
        tables = [start]
        for source, count, target in (moves := spelt_out(start, path)):
            giver, taker = tables[-1][source], tables[-1][target]
            assert not any(map(sight.turns_a_card, tables[-1]))
            assert count <= sight.run_length(giver)
            assert not taker or taker[-1] & sight.RANK == (giver[-count] & sight.RANK) + 1
            tables.append(sight.after(tables[-1], (source, count, target)))
        assert len(set(tables)) == len(tables)
        assert tables[-1] == table or any(map(sight.turns_a_card, tables[-1]))
        longest = max(longest, len(moves) - len(path))
    assert longest > 8


def test_two_empty_columns_move_four_runs_and_no_more():
    def counts(stack):
        table = sight.see(board(f"AD {stack}", "TC", "", ""))
        return [step[1] for step in transfers(table, thorough=False) if step[::2] == (0, 1)]

    assert counts("9S 8H 7S 6H 5H") == [5]
    assert counts("9S 8H 7S 6H 5S") == []


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_hints_judge_a_table_as_the_expert_does(suits):
    position, desk, compared = deal("pysol:7", suits), new_desk(suits), 0
    for plan in play(position, LEVELS["medium"]).plans:
        unseen = sight.unseen_faces(position)
        laid_out(desk, sight.see(position), unseen, position.deals_left)
        best_first.search(desk, trained_network()[0], 100)
        lines = np.flatnonzero(abs(desk["worth"][: desk["line_count"]]) < best_first.WON / 2)
        tables = [tuple(bytes(best_first.packed(desk, line)).split(b"\0")[:10]) for line in lines]
        if tables:
            outputs = Appraiser(unseen, position.deals_left, suits)(tables)
            worth = outputs[:, ENDING] - MOVE_COST * desk["moves"][lines]
            assert worth == pytest.approx(desk["worth"][lines], abs=1e-3)
            assert outputs[:, PROMISE] == pytest.approx(desk["promise"][lines], abs=1e-3)
        compared += len(tables)
        position = reduce(rules.apply, plan.actions(), position)
    assert compared > 200


def test_a_deal_that_completes_a_run_turns_the_card_under_it():
    position = board("4D | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", stock=f"AS {ROW[3:]}")
    cards = [position.stock[0], position.columns[0][0], *position.stock[1:]]
    coming = np.array([sight.face(card) for card in position.cards(cards)], np.uint8)
    shown, came = best_first.show_cards(pack(sight.see(position)), True, coming)
    assert (bytes(shown), came) == (bytes(pack(sight.see(rules.apply(position, DealRow())))), 11)


def test_however_few_lines_it_may_list_it_fills_the_gaps_and_deals():
    position, desk = board("KS QS JS TS 9S 8S", "KH QH JH TH", *[""] * 8, stock=ROW), new_desk(2)
    laid_out(desk, sight.see(position), sight.unseen_faces(position), 1)
    assert desk["worth"][best_first.search(desk, trained_network()[0], 1)] > HOPELESS
    plan = Deliberation(position, 1).plan()
    assert not reduce(rules.apply, plan.actions(), position).stock


def test_it_tries_splitting_a_run_even_where_it_could_simply_deal():
    position, desk = board("9S 8S 7S", "8H", stock=ROW), new_desk(2)
    table = sight.see(position)
    laid_out(desk, table, sight.unseen_faces(position), 1)
    best_first.search(desk, trained_network()[0], 100)
    listed = {bytes(best_first.packed(desk, line)) for line in range(desk["line_count"])}
    assert listed == {bytes(pack(table)), bytes(pack(sight.after(table, (0, 1, 1))))}


def test_the_expert_wins_an_endgame_and_gives_up_a_lost_one():
    endgame = board("6S AS 5S", "KS QS JS TS 9S 8S 7S", "4S 3S 2S", *[""] * 7, runs=7)
    assert play(endgame, LEVELS["expert"]).end.won
    assert play(board("2D | 6H 5S", "6D"), LEVELS["expert"]).plans == []


def test_a_card_that_was_seen_and_hidden_again_is_known_and_no_other():
    def chance(position, seen):
        ending = sight.after(sight.see(position), (1, 1, 8))
        return Deliberation(position, 100, seen).chance_after(ending, deals=False)

    peeked = Playthrough.start(FORK).play(Move(1, 1, 8)).play(Undo())

    def swapped(one, other):
        deck = list(FORK.deck)
        deck[one], deck[other] = deck[other], deck[one]
        return FORK._replace(deck=tuple(deck))

    known, queen, nine = FORK.columns[1][1], FORK.columns[0][1], FORK.columns[2][1]
    assert chance(swapped(known, queen), FORK.face_up()) == chance(FORK, FORK.face_up())
    assert chance(swapped(known, queen), peeked.seen) != chance(FORK, peeked.seen)
    assert chance(swapped(nine, queen), peeked.seen) == chance(FORK, peeked.seen)
