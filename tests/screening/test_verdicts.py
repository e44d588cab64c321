import subprocess
import sys
from itertools import count

import msgspec

from game.engine.actions import DealRow, Undo
from game.engine.deals import deal
from game.screening.evidence import Evidence, ProgramMatch, Shuffle, gather
from game.screening.foreknowledge import WINDOW, Odds, Stretch
from game.screening.pace import Sprint
from game.screening.verdicts import Reason, judge
from tests.screening.games import OPENING, WIN

_deals = count()


def game(power, **facts):
    usual = {"deal": str(next(_deals)), "clean": True, "odds": Odds(power, 0, 0, ())}
    return Evidence(**usual | facts)


def held(*games):
    return [place for place, verdict in enumerate(judge(games)) if verdict.reasons]


def test_games_that_reach_the_threshold_together_hold_those_that_added_to_it():
    games = [game(-0.7), game(4), game(-0.5), game(4), game(4), game(-0.7)]
    assert held(*games[:4]) == []
    assert held(*games) == [1, 3, 4]
    assert judge(games)[1].stretch == Stretch(1, 4, 11.5)


def test_an_honest_past_hides_nothing():
    assert held(*(game(-0.7) for _ in range(100)), game(6), game(6)) == [100, 101]


def test_only_a_window_of_games_is_multiplied():
    between = [game(0) for _ in range(WINDOW - 1)]
    assert held(game(6), *between[1:], game(6)) == [0, WINDOW - 1]
    assert held(game(6), *between, game(6)) == []


def test_a_deal_met_again_gives_no_evidence():
    assert held(game(6, deal="same"), game(6, deal="same"), game(6, deal="same")) == []
    assert held(game(0, deal="same", odds=None), game(12, deal="same")) == []


def test_a_pysol_deal_is_the_same_deal_with_any_number_of_suits():
    seeds = [("pysol:1", 1), ("pysol:1", 4), ("pysol:2", 4)]
    one, four, other = (gather(deal(*seed), [], shuffle=Shuffle.PLAIN).deal for seed in seeds)
    assert one == four != other


def test_a_game_that_is_not_clean_counts_only_in_the_players_favour():
    assert held(game(6), game(6, clean=False)) == []
    assert held(game(6), game(-0.7, clean=False), game(6)) == []
    assert held(game(6), game(1, clean=False), game(6)) == [0, 2]


def test_a_game_is_not_clean_if_it_was_assisted_or_a_new_card_was_undone():
    assert gather(OPENING, WIN, shuffle=Shuffle.PLAIN).clean
    assert not gather(OPENING, WIN, shuffle=Shuffle.PLAIN, assisted=True).clean
    assert not gather(OPENING, [DealRow(), Undo()], shuffle=Shuffle.PLAIN).clean


def test_a_known_deal_has_no_odds():
    assert gather(OPENING, WIN, shuffle=Shuffle.KNOWN).odds is None


def test_pace_holds_any_game_and_a_program_only_a_clean_one():
    found = {"sprint": Sprint(1, 100, 94, 6500, 25_000), "program": ProgramMatch("hard", 120, 99)}
    clean, assisted = judge([game(0, **found), game(0, clean=False, **found)])
    assert clean.reasons == (Reason.PACE, Reason.PROGRAM)
    assert assisted.reasons == (Reason.PACE,)


def test_a_programs_game_is_never_held_for_its_cards():
    verdicts = judge([game(6), game(6), game(1, program=ProgramMatch("hard", 120, 99))])
    assert verdicts[2].reasons == (Reason.PROGRAM,)


def test_evidence_is_small_and_survives_storage():
    evidence = gather(OPENING, WIN, range(1, len(WIN) + 1), shuffle=Shuffle.PLAIN)
    stored = msgspec.json.encode(evidence)
    assert len(stored) < 1000
    assert msgspec.json.decode(stored, type=Evidence) == evidence


def test_gathering_and_judging_need_neither_numba_nor_django():
    script = (
        "import sys; from game.engine.actions import DealRow; from game.engine.deals import deal;"
        "from game.screening import evidence, verdicts; plain = evidence.Shuffle.PLAIN;"
        "verdicts.judge([evidence.gather(deal('a', 4), [DealRow()], shuffle=plain)]);"
        "assert not {'numba', 'django'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
