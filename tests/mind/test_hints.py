import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind import endings, hint_search
from game.mind.deadlock import is_deadlocked
from game.mind.endings import certain_finish, is_stuck
from game.mind.exploring import reachable
from game.mind.hints import _advised, explained_hints, hints
from game.mind.plans import Plan
from game.mind.tables import after, card_count, see, steps, unordered
from tests.mind.positions import wins, with_hidden_cards_swapped
from tests.support.boards import KING_TO_TWO, board

ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"


def game(*columns, **rest):
    return Playthrough.start(board(*columns, **rest))


def followed(start):
    yield start
    while advice := hints(start):
        start = start.play(advice[0])
        yield start


def test_tidy_runs_with_gaps_are_split_to_fill_them_and_then_dealt_on():
    start = game(KING_TO_TWO, "KH QH JH", *[""] * 8, stock=ROW)
    assert not is_stuck(start)
    dealt = next(state for state in followed(start) if not state.board.stock)
    assert dealt.done.action == DealRow()
    assert dealt.moves == 9


def test_nine_cards_on_the_table_need_no_filling():
    assert hints(game(*["KS", "9S", "5S"] * 3, "", stock=ROW)) == [DealRow()]


def test_a_king_is_sent_to_a_gap_when_the_stock_is_empty():
    assert hints(game("4H | KS QS", "", filler="AH")) == [Move(0, 2, 1)]


def test_hints_are_legal_and_ignore_the_hidden_cards():
    state, chance = Playthrough.start(deal("pysol:4", 2)), random.Random(0)
    for turn in range(25):
        _advised.clear()
        advice = hints(state)
        _advised.clear()
        swapped = state._replace(board=with_hidden_cards_swapped(state.board, turn))
        assert hints(swapped) == advice
        assert len(set(advice)) == len(advice) <= 5
        state = chance.choice([state.play(action) for action in advice])


def test_an_idea_of_several_moves_is_hinted_by_its_first():
    # Moving the 3 frees the 9 to go on the 10, and only then does a card turn.
    assert hints(game("2D | 9H 3S", "4H", "TS", filler="AH")) == [Move(0, 1, 1)]


def test_a_card_that_one_move_turns_is_hinted_before_a_deal_that_the_network_prefers(monkeypatch):
    ranked = [Plan((), deals=True), Plan(((0, 1, 1),))]
    monkeypatch.setattr(hint_search, "best_plans", lambda *_: ranked)
    assert hints(game("2D | 5S", "6H", stock=ROW)) == [Move(0, 1, 1), DealRow()]


@pytest.mark.parametrize(
    ("state", "purpose"),
    [
        (game("2D | 5S", "6H"), "turn"),
        (game("2D | 9H 3S", "4H", "TS", filler="AH"), "turn"),
        (game("2D | 9H 3S", "4S", "TS", filler="AH"), "suit"),
        (game(KING_TO_TWO, "9H AS", filler="AH"), "run"),
        (game("KH 9H", "", filler="AH", stock=ROW), "fill"),
        (game("5S", filler="AH", stock=ROW), "deal"),
    ],
)
def test_a_hint_says_what_it_is_for(state, purpose):
    assert explained_hints(state)[0].purpose == purpose


def test_a_plan_once_hinted_is_hinted_to_its_end_without_another_search(monkeypatch):
    start = game("2D | 9H 8S 7H", "TC", "", "", filler="AH")
    [plan, *_] = hint_search.best_plans(start.board)
    assert len(plan.steps) > 1
    state = start.play(hints(start)[0])
    monkeypatch.delattr(hint_search, "best_plans")
    for action in plan.actions()[1:]:
        assert hints(state) == [action]
        state = state.play(action)


def test_a_hint_takes_back_a_move_that_led_away_from_the_only_way_on():
    covered = game("2D | 6H", "7C", "KD 6D 5S", filler="KH AH").play(Move(2, 1, 0))
    assert hints(covered) == [Move(0, 1, 2)]


@pytest.mark.parametrize("columns", [("2D | 5S", "9H"), ("2D | 6H 5S", "6D")])
def test_no_moves_or_only_back_and_forth_moves_is_stuck(columns):
    assert is_stuck(game(*columns))
    assert hints(game(*columns)) == []


@pytest.mark.parametrize(
    "state",
    [
        game("2D | 5S", "9H", stock=ROW),
        game("2D | 6H 5S", "6D", "7C"),
        game(f"{KING_TO_TWO} AH", "2D", "3D AS"),
        game("2D | 7H 5S 4S", "6S 5S 3H", "4D", "6D", "8C"),
        game(*[""] * 10, runs=8),
    ],
    ids=["stock", "card to turn", "run to complete", "several moves", "won"],
)
def test_a_way_on_is_not_stuck(state):
    assert not is_stuck(state)


def test_a_search_that_is_cut_short_does_not_say_stuck(monkeypatch):
    shuffling = game("KH 9C 5S", "", filler="KH 6C 6D")
    assert is_stuck(shuffling)
    monkeypatch.setattr(endings, "_MOST_TABLES", 1)
    assert not is_stuck(shuffling)


def test_a_table_with_countless_idle_moves_is_still_stuck():
    stacks = ("QS JS TS 9S 8S 7S 6S 5S 4S 3S", "QH JH TH 9H 8H 7H 6H 5H", "QD JD TD 9D 8D")
    short = ("QC JC TC", "QS JS TS 9S 8S 7S 6S", "QH JH TH 9H 8H 7H 6H 5H 4H", "QD JD")
    lost = game(*(f"KC | {stack}" for stack in (*stacks, *short)), filler="KD | AH")
    assert len(list(islice(reachable(see(lost.board), all_splits=True), 5000))) == 5000
    assert is_stuck(lost)
    assert hints(lost) == []


@given(st.randoms(use_true_random=True), st.sampled_from([1, 2, 4]))
def test_no_way_on_is_ever_found_from_a_deadlock(chance, suits):
    def stack():
        head = chance.randint(1, 13)
        suit, cards = chance.randrange(suits), []
        for rank in range(head, chance.randint(1, head) - 1, -1):
            suit = chance.choice([suit, suit, chance.randrange(suits)])
            cards.append(16 * suit + rank)
        return bytes(cards)

    for _ in range(30):
        table = tuple(b"\xff" + b"".join(stack() for _ in range(3)) for _ in range(4))
        table += (b"\xff\x0d\x01",) * 6  # nothing goes on these Aces
        if is_deadlocked(table):
            for line in islice(reachable(table, all_splits=True), 300):
                assert not line.turns
                assert card_count(line.table) == card_count(table)


def test_the_finish_is_certain_only_with_every_card_in_sight():
    rest = ("KS QS JS TS 9S 8S 7S", "4S 3S 2S", *[""] * 7)
    in_sight = board("6S AS 5S", *rest, runs=7)
    assert wins(in_sight, certain_finish(in_sight))
    assert certain_finish(board("6S | AS 5S", *rest, runs=7)) is None
    assert certain_finish(board("AS", "2S", "3S", *[""] * 7, stock=ROW, runs=7)) is None
    assert certain_finish(board("5S 9S")) is None


def test_the_quick_table_moves_as_the_engine_does():
    chance = random.Random(0)
    start = board("KS QS JS TS 9S 8S", "7S 6S 5S", "4H 4S 3S 2S", "2D | AS", "8H 7H", "", "")
    for _ in range(40):
        position = start
        while (legal := set(rules.legal_moves(position))) and chance.random() < 0.95:
            table = see(position)
            listed = list(steps(table, all_splits=True))
            assert {Move(*step) for step in listed} <= legal
            reached = {unordered(after(table, step)) for step in listed}
            for move in legal:
                moved = rules.apply(position, move)
                if moved.face_down == position.face_down:
                    assert unordered(see(moved)) in reached | {unordered(table)}
            position = rules.apply(position, chance.choice(sorted(legal, key=repr)))
