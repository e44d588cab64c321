import random
from collections import Counter
from functools import reduce
from statistics import fmean

import pytest

from game.engine.actions import DealRow, Move, Undo
from game.engine.cards import Card
from game.engine.deals import deal
from game.engine.errors import Illegal
from game.engine.playthrough import Playthrough
from game.engine.rules import apply, legal_moves
from game.ladder.book import Run
from game.mind.bots import next_plan, play
from game.mind.coach.coaching import analyse, coach
from game.mind.coach.report import NEARLY_AS_GOOD
from game.mind.coach.second_look import second_look
from game.mind.coach.stretches import stretches
from game.mind.levels import LEVELS
from game.mind.purposes import advantage
from game.mind.tables import see
from tests.mind.positions import FORK, GOOD
from tests.support.boards import KING_TO_TWO, board
from tests.support.purposes import COUNTS

OPENING = deal("pysol:2", 4)
ENDGAME = board("6S AS 5S", "KS QS JS TS 9S 8S 7S", "4S 3S 2S", *[""] * 7, runs=7)


def actions_of(plans):
    return [action for plan in plans for action in plan.actions()]


def played(opening, actions):
    return reduce(Playthrough.play, actions, Playthrough.start(opening))


def spans(opening, actions):
    return [(stretch.at, stretch.until) for stretch in stretches(opening, actions)]


@pytest.fixture(scope="module")
def easy_game():
    actions = actions_of(play(OPENING, LEVELS["easy"]).plans[:8])
    return actions, coach(OPENING, actions)


def test_the_first_chance_with_luck_and_skill_is_the_outcome(easy_game):
    _, report = easy_game
    assert report.decisions[0].chance + report.luck + report.skill == pytest.approx(0)
    assert report.skill == pytest.approx(-sum(decision.loss for decision in report.decisions))
    assert report.luck == pytest.approx(sum(decision.luck for decision in report.decisions))
    assert all(0 <= decision.loss <= decision.chance <= 1 for decision in report.decisions)


def test_a_better_line_is_legal_ends_with_its_only_new_card_and_costs_next_to_nothing(easy_game):
    actions, report = easy_game
    slips = [decision for decision in report.decisions if decision.better]
    assert len(slips) > 2
    for decision in slips[:3]:
        mended = [*actions[: decision.at], *decision.better]
        [verdict] = [one for one in coach(OPENING, mended).decisions if one.at == decision.at]
        assert (verdict.until, verdict.chance) == (len(mended), decision.chance)
        assert verdict.loss <= min(NEARLY_AS_GOOD, decision.loss / 4)


def decisions_on(seed):
    """Those of a two-suit game by the medium bot, each after its position."""
    opening = deal(seed, 2)
    actions = actions_of(play(opening, LEVELS["medium"]).plans)
    return [(played(opening, actions[: one.at]), one) for one in coach(opening, actions).decisions]


def test_a_long_line_gives_way_to_a_shorter_one_that_is_nearly_as_good():
    savings = []
    for game, decision in decisions_on("pysol:70002"):
        if decision.better and (best := analyse(game).plan().actions()) != [*decision.better]:
            savings.append(len(best) - len(decision.better))
            verdict = coach(game.board, decision.better).decisions[0]
            assert verdict.loss <= min(NEARLY_AS_GOOD, decision.loss / 4)
    assert min(savings) > 0


def test_a_line_that_only_completes_a_run_is_worth_what_follows_it():
    game, decision = next(pair for pair in decisions_on("pysol:70004") if pair[1].at == 110)
    after_the_run = played(game.board, analyse(game).plan().actions())
    assert after_the_run.board.face_down == game.board.face_down
    assert decision.chance == pytest.approx(coach(after_the_run.board, []).decisions[0].chance)


def test_stopping_partway_along_the_best_line_does_not_fault_its_first_moves(easy_game):
    actions, report = easy_game
    starts = [played(OPENING, actions[: one.at]) for one in report.decisions]
    begun = [
        coach(game.board, plan.actions()[:-1]).decisions[0]
        for game in starts
        if (plan := analyse(game).plan()) and len(plan.actions()) > 1
    ]
    assert {(one.loss, one.better) for one in begun} == {(0, None)}


def test_each_reason_is_true_of_the_two_lines(easy_game):
    actions, report = easy_game
    counted = [one for one in report.decisions if one.purpose in COUNTS]
    assert len(counted) > 2
    for decision in counted:
        start = played(OPENING, actions[: decision.at]).board
        lines = decision.better, actions[decision.at : decision.until]
        better, other = (COUNTS[decision.purpose](before_new_cards(start, one)) for one in lines)
        assert better > other, decision


def before_new_cards(start, line):
    """The board after a line, in which what was dealt or turned is known to fit nothing."""
    *moves, last = line
    board = reduce(apply, moves, start)
    if last == DealRow():
        return board._replace(stock=board.stock[10:])
    blank = Card.parse("AS")._replace(rank=-9)
    shown = board.face_up()
    deck = tuple(card if place in shown else blank for place, card in enumerate(board.deck))
    return apply(board._replace(deck=deck), last)


def test_shuffling_the_cards_that_were_never_seen_changes_nothing(easy_game):
    actions, report = easy_game
    unseen = sorted(set(range(104)) - played(OPENING, actions).seen)
    others = dict(zip(unseen, random.Random(0).sample(unseen, len(unseen)), strict=True))
    deck = tuple(OPENING.deck[others.get(card, card)] for card in range(104))
    assert coach(OPENING._replace(deck=deck), actions) == report


def with_another_card(opening, stretch, card):
    """The deal in which the stretch turns that card, and not its own."""
    [turned] = stretch.end.seen - stretch.start.seen
    other = min(
        place
        for place, there in enumerate(opening.deck)
        if there == card and place not in stretch.start.seen
    )
    deck = list(opening.deck)
    deck[turned], deck[other] = deck[other], deck[turned]
    return opening._replace(deck=tuple(deck))


@pytest.fixture(scope="module")
def postponement():
    """A card is turned while the coach's own can wait: the game so far, and its last stretch."""
    opening = deal("pysol:41", 2)
    moves = "514 519 519 718 517 518115 + + 116811815418417428 214423 712318+"
    last = "511523510514715335913213812619216229218"
    actions = actions_of(Run(won=False, moves=f"{moves} {last}").plans())
    return opening, actions, list(stretches(opening, actions))[-2]


def test_a_line_that_only_puts_off_the_coachs_own_is_no_mistake(postponement):
    opening, actions, stretch = postponement
    analysis = analyse(stretch.start)
    assert analysis.chance_after(stretch.ending()[0], deals=False) < analysis.estimate() - 0.03

    unseen = Counter(card for at, card in enumerate(opening.deck) if at not in stretch.start.seen)
    outlooks = [
        analyse(played(with_another_card(opening, stretch, card), actions)).estimate()
        for card in unseen
    ]
    assert fmean(outlooks, unseen.values()) == pytest.approx(analysis.estimate(), abs=0.025)
    assert coach(opening, actions).decisions[-2].loss == 0


def test_the_card_that_came_has_no_part_in_a_second_look(postponement):
    opening, actions, stretch = postponement
    [verdict] = {
        second_look(list(stretches(with_another_card(opening, stretch, card), actions))[-2], 0.5, 1)
        for card in map(Card.parse, ("AS", "7H", "KS"))
    }
    assert verdict > 0.53


def test_a_second_look_that_imagines_a_sure_win_does_not_excuse_a_blunder():
    position = board(
        *("5S TS | 3S TS 4S AS", "2S 9S | 9S KS 8S 9S", "2S | QS TS QS 7S", "JS | 6S 2S 4S QS"),
        *("8S 8S 5S JS 7S", "8S 4S KS JS 2S", "6S KS | KS AS 7S", "5S AS 3S | QS 7S"),
        *("9S | 6S 3S 4S 5S", "6S TS 3S AS JS"),
        runs=4,
    )
    moves = [(0, 1, 5), (0, 1, 8), (0, 1, 9), (0, 1, 8)]
    moves += [(1, 1, 0), (2, 1, 1), (9, 2, 2), (1, 2, 0), (5, 2, 8), (0, 4, 5)]
    assert coach(position, [Move(*move) for move in moves]).decisions[1].loss > 0.1


def test_what_comes_later_changes_no_verdict(easy_game):
    actions, report = easy_game
    cut = report.decisions[4].until
    other = coach(OPENING, [*actions[:cut], Undo(), Undo(), DealRow()])
    assert [one._replace(luck=0) for one in other.decisions[:5]] == [
        one._replace(luck=0) for one in report.decisions[:5]
    ]


def test_another_order_of_the_same_moves_and_a_move_taken_back_get_the_same_verdict():
    position = board("KD 5S", "6S", "KD 9H", "TH", "7D 4C | 2C", "3C", "AD 8C | AS", filler="AH")
    one, other, turn = Move(0, 1, 1), Move(2, 1, 3), Move(4, 1, 5)
    verdicts = {
        coach(position, line).decisions[0]._replace(until=0)
        for line in ([one, other, turn], [other, one, turn], [one, Undo(), other, one, turn])
    }
    assert len(verdicts) == 1


def test_the_expert_is_accurate_and_a_player_who_only_deals_is_not():
    game, actions = Playthrough.start(OPENING), []
    for _ in range(4):
        actions += next_plan(game.board, LEVELS["expert"]).actions()
        game = played(OPENING, actions)
    assert coach(OPENING, actions).accuracy > 95
    dealer = coach(OPENING, [DealRow()] * 5)
    assert dealer.accuracy < 25
    assert dealer.decisions[0].purpose == "turn"


def test_careless_play_in_a_lost_game_does_not_raise_the_accuracy():
    chance, actions = random.Random(0), [DealRow()] * 5
    while len(actions) < 40 and (moves := list(legal_moves(played(OPENING, actions).board))):
        actions.append(chance.choice(moves))
    assert len(actions) > 5
    assert coach(OPENING, actions).accuracy < 35


def test_stopping_early_gives_up_the_chance_that_was_left():
    report = coach(OPENING, [])
    [stop] = report.decisions
    assert (stop.at, stop.until, stop.purpose) == (0, 0, "on")
    assert stop.loss == stop.chance == -report.skill > 0
    assert (report.accuracy, report.luck) == (0, 0)


def test_a_game_that_was_never_in_doubt_is_neither_luck_nor_skill():
    shares = []
    report = coach(ENDGAME, actions_of(play(ENDGAME, LEVELS["expert"]).plans), shares.append)
    assert report[:3] == pytest.approx((100, 0, 0), abs=0.01)
    assert shares == [0.5]


def test_a_slip_that_was_undone_is_judged_but_is_no_part_of_the_outcome():
    report = coach(OPENING, [DealRow(), Undo()])
    slip, stop = report.decisions
    assert slip.loss > 0
    assert report.skill == -stop.loss


def test_a_decision_starts_afresh_once_a_card_is_hidden_or_shown_again():
    assert spans(FORK, [GOOD]) == [(0, 1), (1, 1)]
    assert spans(FORK, [GOOD, Undo()]) == [(0, 1), (2, 2)]
    assert spans(FORK, [*[GOOD, Undo()] * 500, Move(3, 1, 8)]) == [
        (0, 1),
        (1000, 1001),
        (1001,) * 2,
    ]


def test_a_line_that_shows_only_known_cards_is_judged_if_the_game_stood_on_it(easy_game):
    actions, _ = easy_game
    game = played(OPENING, actions)
    deals = [DealRow()] * (5 - game.board.deals_left)
    assert deals
    report = coach(OPENING, [*actions, *[Undo()] * len(actions), *deals])
    standing = [one for one in report.decisions if one.at >= 2 * len(actions)]
    assert sum(one.until - one.at for one in standing) == len(deals)
    assert report.skill == pytest.approx(-sum(one.loss for one in standing))
    assert report.decisions[-len(standing) - 1].luck == 0


def test_an_illegal_action_is_refused():
    with pytest.raises(Illegal):
        coach(OPENING, [Undo()])


@pytest.mark.parametrize(
    ("better", "other", "purpose"),
    [
        (("", "9H"), (KING_TO_TWO, "9H AS"), "run"),
        (("6H 5S", ""), ("6H", "5S"), "column"),
        (("6H 5S", "2D |"), ("6H", "2D | 5S"), "turn"),
        (("6S 5S", "6H"), ("6S", "6H 5S"), "suit"),
        (("6H 5S", "9C"), ("6H", "9C 5S"), "order"),
        (("2D |", "3D 4D | 5H"), ("2D | 5S", "3D 4D |"), "short"),
        (("6H 5S", "KD 6D"), ("KD 6H 5S", "6D"), "reach"),
        (("6H 5S", "6D"), ("6H", "6D 5S"), "ready"),
        (("9C AD 4D", "2D |"), ("9C 4D AD", "2D |"), "places"),
        (("9C AD 4D", "7H"), ("9C 4D AD", "7H"), "ready"),  # a deal would cover the places
        ((f"KD {KING_TO_TWO}", "9H AS"), ("KD", "9H"), "ready"),  # a run that left was built too
    ],
)
def test_the_reason_is_the_plainest_real_difference(better, other, purpose):
    assert advantage(see(board(*better)), see(board(*other))) == purpose
