import random
from collections import Counter
from functools import reduce
from itertools import pairwise

import pytest

from game.engine import rules
from game.engine.actions import DealRow, Move, Undo
from game.engine.deals import deal
from game.mind.coach.lessons import lessons_from, states_of
from game.mind.coach.parting import ending, part
from game.mind.coach.reasons import LessonReason, reason_for
from game.mind.coach.report import Decision
from game.mind.tables import UNKNOWN, face, see, unordered
from tests.mind.positions import random_decisions, random_line
from tests.support.boards import KING_TO_TWO, board, cards

ONE, OTHER, TURN, OTHER_TURN = Move(0, 1, 1), Move(2, 1, 3), Move(4, 1, 5), Move(6, 1, 7)
CHOICES = board("KD 5S", "6S", "KD 9H", "TH", "7D | 2C", "3C", "AD | 7C", "8C", "", "")


@pytest.mark.parametrize(
    ("played", "better", "shared", "rest"),
    [
        ([TURN], [ONE, TURN], 0, [ONE, TURN]),
        ([ONE, TURN], [ONE, OTHER_TURN], 1, [OTHER_TURN]),
        ([ONE, OTHER, TURN], [OTHER, ONE, OTHER_TURN], 2, [OTHER_TURN]),
        ([ONE, TURN], [OTHER, OTHER_TURN], 0, [OTHER, OTHER_TURN]),
        ([Move(0, 1, 8), TURN], [Move(0, 1, 9), Move(6, 1, 8)], 1, [Move(6, 1, 9)]),
        ([Move(1, 1, 8), Move(8, 1, 1), ONE, TURN], [ONE, OTHER_TURN], 3, [OTHER_TURN]),
    ],
)
def test_lines_part_after_all_that_they_have_in_common(played, better, shared, rest):
    assert part(CHOICES, played, better) == (shared, rest)


@pytest.mark.parametrize(
    ("better", "played", "reason"),
    [
        (("", "9H"), (KING_TO_TWO, "9H AS"), ("run", ("KS",))),
        (("6H 5S", ""), ("6H", "5S"), ("column", (), (1,))),
        (("6H 5S", "2D |"), ("6H", "2D | 5S"), ("turn", (), (1,))),
        (("6S 5S", "6H"), ("6S", "6H 5S"), ("suit", ("5S", "6S"), (0,), (1, 0))),
        (
            ("6S 5S", "6S 5S", "6H"),
            ("6S 5S", "6S", "6H 5S"),
            ("suit", ("5S", "6S"), (1,), (2, 1)),
        ),
        (("6H 5S", "9C"), ("6H", "9C 5S"), ("order", ("5S", "6H"), (0,))),
        (("2D |", "3D 4D | 5H"), ("2D | 5S", "3D 4D |"), ("short", (), (0, 1), (1, 2))),
        (("9C AD 4D", "2D |"), ("9C 4D AD", "2D |"), ("places", ("4D",), (0,))),
        (("6H 5S", "KD 6D"), ("6H", "KD 6D 5S"), ("reach", ("6D",), (1,), (0, 1))),
        (("6H 5S", "6D"), ("6H", "6D 5S"), ("ready",)),
    ],
)
def test_a_reason_names_its_cards_and_columns(better, played, reason):
    assert reason_for(see(board(*better)), see(board(*played)), None) == LessonReason(*reason)


def holds(reason, better, played):
    """Whether the sentence that the page makes of a reason is true of the two tables."""
    named, (column, other, *_) = (
        list(map(face, cards(" ".join(reason.cards)))),
        (*reason.columns, 0, 0),
    )
    ours, theirs = (
        Counter(p for one in table for p in pairwise(one)) for table in (better, played)
    )
    match reason.purpose:
        case "run":
            return b"".join(better).count(named[0]) < b"".join(played).count(named[0])
        case "column":
            return played[column] and not better[column]
        case "turn":
            return better[column][-1] == UNKNOWN and UNKNOWN not in [
                one[-1] for one in played if one
            ]
        case "suit" | "order":
            pair = named[1], named[0]
            return ours[pair] > theirs[pair] and pair in pairwise(better[column])
        case "short":
            hidden = better[column].count(UNKNOWN), played[other].count(UNKNOWN)
            return reason.counts == hidden and hidden[0] < hidden[1]
        case "places":
            open_ranks = {one[-1] % 16 for one in played if one}
            return better[column][-1] == named[0] and named[0] % 16 not in open_ranks
        case "reach":
            over_ours, over_theirs = reason.counts
            under = better[column][-over_ours - 1], played[column][-over_theirs - 1]
            return under == (named[0], named[0]) and over_ours < over_theirs
    return reason == LessonReason("ready")


def test_every_lesson_of_careless_games_is_true_of_its_tables():
    purposes = set()
    for number, suits in enumerate((1, 2, 2, 4, 4) * 6):
        rng = random.Random(number)
        for start, played in random_decisions(deal(f"lessons {number}", suits), rng):
            better = random_line(start, rng) or played
            tables = ending(start, better), ending(start, played)
            if unordered(tables[0]) != unordered(tables[1]):
                decision = Decision(0, len(played), 0.5, 0.1, 0, tuple(better), None)
                [lesson] = lessons_from(states_of(start, played), played, [decision])
                parted = reduce(rules.apply, played[: lesson.step], start)
                shown = ending(parted, lesson.better), ending(parted, lesson.played)
                assert (unordered(shown[0]), shown[1]) == (unordered(tables[0]), tables[1])
                assert lesson.played[0] != lesson.better[0] or len(lesson.played) == 1
                assert holds(lesson.reason, *shown), lesson
                purposes.add(lesson.reason.purpose)
    assert purposes >= {"column", "turn", "suit", "order", "short"}


def lessons_of_dealing(*decisions):
    """A player deals at each decision, and undoes it. Each is a loss and a better line."""
    columns = "KD 5S", "6S", "KD 9H", "TH", "7D | 2C", "3C", "AD | 7C", "8C", "KD 3H", "4H"
    start = board(*columns, stock="QD " * 10)
    actions = [DealRow(), Undo()] * len(decisions)
    judged = [
        Decision(2 * number, 2 * number + 1, 0.9, loss, 0, tuple(better), None)
        for number, (loss, *better) in enumerate(decisions)
    ]
    return [one.loss for one in lessons_from(states_of(start, actions), actions, judged)]


def test_a_chance_that_was_missed_again_and_again_is_one_lesson():
    assert lessons_of_dealing((0.2, TURN), (0.3, TURN), (0.1, ONE, TURN)) == [0.3]
    assert lessons_of_dealing((0.3, ONE, TURN), (0.2, ONE, DealRow()), (0.004, OTHER_TURN)) == [0.3]


def test_the_same_reason_in_another_column_is_no_other_lesson():
    assert lessons_of_dealing((0.3, TURN), (0.2, OTHER_TURN)) == [0.3]


def test_a_short_line_comes_before_a_much_better_one_that_is_too_long_to_follow():
    detour = Move(8, 1, 9), Move(9, 1, 8)
    start = board("KD 5S", "6S", "KD", "KD", "7D | 2C", "3C", "AD | 7C", "8C", "4D 3H", "4H")
    actions = [ONE, Undo(), ONE]
    long = Decision(0, 1, 0.9, 0.3, 0, (*detour * 20, TURN), None)
    short = Decision(2, 3, 0.9, 0.05, 0, (OTHER_TURN,), None)
    [lesson] = lessons_from(states_of(start, actions), actions, [long, short])
    assert lesson.better == [OTHER_TURN]


def test_another_kind_of_mistake_comes_before_a_somewhat_costlier_one_of_the_same_kind():
    builds = (0.3, ONE, DealRow()), (0.25, OTHER, DealRow()), (0.2, Move(8, 1, 9), DealRow())
    assert lessons_of_dealing(*builds) == [0.3, 0.25, 0.2]
    assert lessons_of_dealing(*builds, (0.1, TURN)) == [0.3, 0.25, 0.1]


def test_a_lesson_leaves_out_moves_that_were_undone():
    actions = [OTHER, Undo(), ONE, OTHER, Undo(), TURN]
    decision = Decision(0, 6, 0.5, 0.1, 0, (ONE, OTHER_TURN), None)
    [lesson] = lessons_from(states_of(CHOICES, actions), actions, [decision])
    assert (lesson.step, lesson.played, lesson.better) == (5, [TURN], [OTHER_TURN])
