"""A position that the table proves dead has no chance, however many idle moves it allows."""

import random

import pytest

from game.engine.actions import DealRow, Move, Undo
from game.engine.playthrough import Playthrough
from game.engine.rules import legal_moves
from game.mind.coach.coaching import coach
from game.mind.endings import is_stuck
from tests.mind.positions import DEAD_END, LAST_DEAL
from tests.support.boards import board

LAST_WAY_OUT = board(
    "9S 7S TH QH AS | TH 9H 8S 7S KH QH JH TS 9H 8H 7H 6H 5H 4H 3H 2H AH 8H",
    "KH QH 8H 7H 6H 5H",
    "7H 6H 5H 4H 3H KH 6S 5S 4S 3S 2S AS",
    "4H | 6S 5S 4S 3S 2S AS",
    "JH | AH JH 4H 3S 2S",
    "KS 8H QH JH TH 9S",
    "QS JS AS 2H | 3H 2H AH",
    "9H 4S 3H KS | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S KS QS",
    "5H | TH 9H 8S 7S 6S 5S KH QS TS JS TS 9S 2H AH 6H",
    "7H JS | 8S",
)
SHUTS_THE_WAY = Move(0, 1, 5)


def idle_moves(position, count):
    game, chance, moves = Playthrough.start(position), random.Random(0), []
    for _ in range(count):
        moves.append(chance.choice(list(legal_moves(game.board))))
        game = game.play(moves[-1])
    return moves


def test_stopping_there_is_not_too_soon():
    assert is_stuck(Playthrough.start(DEAD_END))
    assert coach(DEAD_END, []) == (100, 0, 0, [])


@pytest.mark.parametrize("count", [1, 12])
def test_nothing_done_there_is_a_mistake(count):
    report = coach(DEAD_END, idle_moves(DEAD_END, count))
    assert report[:3] == (100, 0, 0)
    assert {(one.chance, one.loss, one.better) for one in report.decisions} == {(0, 0, None)}


def test_idle_moves_after_the_last_deal_change_no_figure():
    dealt = Playthrough.start(LAST_DEAL).play(DealRow())
    assert is_stuck(dealt)
    stopped = coach(LAST_DEAL, [DealRow()])
    played_on = coach(LAST_DEAL, [DealRow(), *idle_moves(dealt.board, 10)])
    [deal] = stopped.decisions
    assert deal.chance - deal.loss + deal.luck == pytest.approx(0)
    assert played_on[:3] == stopped[:3]


def test_the_move_that_shuts_the_last_way_out_gives_up_the_whole_chance():
    assert is_stuck(Playthrough.start(LAST_WAY_OUT).play(SHUTS_THE_WAY))
    [decision] = coach(LAST_WAY_OUT, [SHUTS_THE_WAY]).decisions
    assert decision.loss == decision.chance > 0
    assert decision.purpose == "turn"


def test_the_chance_is_gone_from_that_move_on_whatever_follows():
    dead = Playthrough.start(LAST_WAY_OUT).play(SHUTS_THE_WAY).board
    stopped = coach(LAST_WAY_OUT, [SHUTS_THE_WAY])
    played_on = coach(LAST_WAY_OUT, [SHUTS_THE_WAY, *idle_moves(dead, 6), Undo()])
    assert played_on[:3] == stopped[:3]
    assert played_on.decisions == [*stopped.decisions, (1, 8, 0, 0, 0, None, None)]
