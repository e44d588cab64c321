import random
from itertools import permutations
from math import log10
from statistics import fmean

import numpy as np
import pytest

from game.engine import rules
from game.engine.actions import DealRow, Move, Undo
from game.engine.cards import SUIT_COUNTS
from game.engine.playthrough import Playthrough
from game.screening import weights
from game.screening.bets import bets_of
from game.screening.evidence import Shuffle, gather
from game.screening.foreknowledge import FALSE_HOLD_CHANCE, PICKED_SHARE, THRESHOLD, WINDOW, odds_of
from game.screening.reveals import reveals_of
from game.screening.verdicts import Reason, judge
from tests.screening.games import OPENING, WIN, solved
from tests.support.boards import KING_TO_TWO, board


def arrangements(cards):
    """Each different order of a few cards, some of them alike. All are equally likely."""
    if not cards:
        yield ()
    for card in dict.fromkeys(cards):
        rest = list(cards)
        rest.remove(card)
        yield from ((card, *tail) for tail in arrangements(rest))


def odds_for(opening, actions, share=1.0):
    return odds_of(opening, reveals_of(opening, actions)[0], share)


def blind_play(opening, *, undoing):
    """It reacts to each card that it sees, and may undo one that it dislikes."""
    game, actions = Playthrough.start(opening), []
    for turn in range(8):
        moves = list(rules.legal_moves(game.board))
        if undoing and game.done and game.done.showed_new_card and len(moves) % 2:
            action = Undo()
        elif turn % 3 == 1 and not rules.why_not_deal(game.board):
            action = DealRow()
        elif moves:
            action = moves[turn % len(moves)]
        else:
            break
        game = game.play(action)
        actions.append(action)
    return actions


def assert_fair(openings, player):
    odds = [odds_for(opening, player(opening)) for opening in openings]
    assert len({round(one.power, 6) for one in odds}) > 5
    assert fmean(10**one.power for one in odds) == pytest.approx(1, abs=1e-9)
    assert fmean(10 ** (one.turned + one.dealt) for one in odds) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("undoing", [False, True])
def test_the_odds_have_mean_one_over_every_order_of_the_face_down_cards(undoing):
    openings = [
        board(f"{a} {b} | 8S", f"{c} | 8H", f"{d} {e} | 6S", "9S", "9H", "7H")
        for a, b, c, d, e in permutations(["7S", "7H", "5S", "TS", "8S"])
    ]
    assert_fair(openings, lambda opening: blind_play(opening, undoing=undoing))


@pytest.mark.parametrize("undoing", [False, True])
def test_the_odds_have_mean_one_over_every_row(undoing):
    """An Ace on the last column completes a run, and so turns a card."""
    shown = ["9S", "9H", "8H", "7S", "5H", "4S", "QH", "6S"]
    openings = [
        board(f"{a} | 8S", *shown, f"{b} | {KING_TO_TWO}", stock=" ".join(row))
        for a, b, *row in arrangements(["7H"] * 10 + ["AS", "8S"])
    ]
    assert_fair(openings, lambda opening: blind_play(opening, undoing=undoing))


def test_the_odds_have_mean_one_when_one_move_turns_two_cards():
    openings = [
        board(f"{a} | AS", f"{b} | {KING_TO_TWO}", f"{c} {d} | 9H", "7H", "5S")
        for a, b, c, d in permutations(["6H", "4S", "TH", "8S"])
    ]
    assert_fair(openings, lambda _: [Move(0, 1, 1)])


def test_no_cue_depends_on_the_card_that_comes_or_on_any_later_one():
    opening, win = solved("cues", 4)
    reveals, _ = reveals_of(opening, win)
    bets = list(bets_of(opening, reveals))
    order = [card for reveal in reveals for card in sorted(reveal.cards)]
    for place in range(0, len(bets), 3):
        deck, unseen = list(opening.deck), order[place:]
        faces = [deck[card] for card in unseen]
        for card, other in zip(unseen, random.Random(place).sample(faces, len(faces)), strict=True):
            deck[card] = other
        changed = opening._replace(deck=tuple(deck))
        so_far, _ = reveals_of(changed, win[: bets[place].number])
        bet = list(bets_of(changed, so_far))[place]
        assert (bet.cues, bet.unseen) == (bets[place].cues, bets[place].unseen)


def test_a_card_is_bet_on_once_however_often_it_is_undone():
    actions = [DealRow(), Undo(), DealRow(), Undo(), *WIN]
    bets = list(bets_of(OPENING, reveals_of(OPENING, actions)[0]))
    assert [sum(bet.unseen) for bet in bets] == list(range(94, 0, -1))


def test_a_picked_deal_pays_for_its_share():
    plain, picked = (
        gather(*solved("cheat 0", 1), shuffle=one).odds for one in (Shuffle.PLAIN, Shuffle.PICKED)
    )
    assert plain.power > 2
    assert picked.power - plain.power == pytest.approx(log10(PICKED_SHARE), abs=0.02)


def test_the_threshold_pays_for_every_stretch_that_could_hold_a_game():
    places = range(-WINDOW, WINDOW + 1)
    stretches = sum(first <= 0 <= last < first + WINDOW for first in places for last in places)
    assert stretches / 10**THRESHOLD < FALSE_HOLD_CHANCE == 1e-9


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_solver_is_held_within_eight_games_and_never_for_one(suits):
    games = [gather(*solved(f"cheat {n}", suits), shuffle=Shuffle.PICKED) for n in range(8)]
    assert (Reason.FOREKNOWLEDGE,) in [verdict.reasons for verdict in judge(games)]
    assert not any(judge([game])[0].reasons for game in games)


def test_the_luckiest_cards_are_those_that_their_actions_showed():
    shown = {
        (reveal.number, str(OPENING.deck[card]))
        for reveal in reveals_of(OPENING, WIN)[0]
        for card in reveal.cards
    }
    luckiest = odds_for(OPENING, WIN).luckiest
    assert luckiest
    assert all((lucky.action, lucky.card) in shown and lucky.payout > 1 for lucky in luckiest)


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_shipped_weights_know_todays_cues(suits):
    opening, win = solved("cheat 0", suits)
    bets = list(bets_of(opening, reveals_of(opening, win)[0]))
    batch = weights.Batch.of(bets, weights.shipped(suits).rows, suits)
    assert np.mean(batch.cells < weights.RELATION_COUNT) < 0.001
