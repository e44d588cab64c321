"""A game that follows the analysis board, in a browser that is not signed in as its player."""

from datetime import timedelta
from functools import reduce

import msgspec
import pytest
from django.utils import timezone

from game.analysis.models import Evaluation
from game.engine import rules
from game.engine.actions import Move
from game.engine.visible import VisiblePosition
from game.holds import checking
from game.holds.models import Screening
from game.mind.solver.search import Win
from game.play.models import Game
from game.protocol.pages import Outlook, RatedLine
from game.screening.advice import Advice, find_advice_followed
from tests.holds.staging import PERSON_MS, played
from tools.harness.players import solo_game
from tools.harness.winning import ACTIONS

LATE = timedelta(hours=1)


def decisions(board):
    line = []
    for action in msgspec.convert(ACTIONS, Win):
        line.append(action)
        after = reduce(rules.apply, line, board)
        if after.face_up() > board.face_up():
            yield board, line
            board, line = after, []


def mirrored(action):
    is_move = isinstance(action, Move)
    return Move(9 - action.source, action.count, 9 - action.target) if is_move else action


def analysed(game, *, every=1, followed=lambda number: True, delay=timedelta(), mirror=False):
    for number, (board, line) in list(enumerate(decisions(game.opening())))[::every]:
        other = next(([move] for move in rules.legal_moves(board) if [move] != line), [])
        line, position = line if followed(number) else other, VisiblePosition.of(board)
        if mirror:
            position = position._replace(
                face_down=position.face_down[::-1], face_up=position.face_up[::-1]
            )
            line = [mirrored(action) for action in line]
        outlook = Outlook(0.5, [RatedLine(line, 0.5)])
        Evaluation.objects.create(
            position=str(position),
            outline=position.outline(),
            asked_at=game.started_at + delay,
            depth=1,
            outlooks=msgspec.to_builtins([outlook]),
        )


@pytest.mark.parametrize(
    ("strict", "how", "held"),
    [
        (True, {}, True),
        (True, {"mirror": True}, True),
        (True, {"followed": lambda number: number % 6}, True),
        (True, {"followed": lambda number: number % 2}, False),
        (True, {"every": 12}, False),
        (True, {"delay": 3 * LATE}, False),
        (True, {"delay": -LATE}, False),
        (False, {}, False),  # anyone may watch it, and have it analysed
    ],
)
def test_a_game_is_held_if_it_mostly_followed_lines_shown_during_it(
    ann, moderator, strict, how, held
):
    game = solo_game(ann, strict=strict)
    Game.objects.filter(pk=game.pk).update(started_at=timezone.now() - 2 * LATE)
    game = Game.objects.get(pk=game.pk)
    analysed(game, **how)
    played(game, ACTIONS, PERSON_MS)
    checking.look_for_programs()
    assert Screening.objects.get().reasons == ["program"] * held
    evidence = moderator.get(f"/games/{game.public_id}/evidence/").text
    assert ("the analysis board showed during the game" in evidence) == held


@pytest.mark.parametrize(("asked_ms", "found"), [(0, True), (PERSON_MS, False)])
def test_a_line_that_was_shown_after_the_moves_is_no_evidence(ann, asked_ms, found):
    opening, actions = solo_game(ann).opening(), msgspec.convert(ACTIONS, Win)
    advice = [
        Advice(VisiblePosition.of(board), asked_ms, [line]) for board, line in decisions(opening)
    ]
    match = find_advice_followed(opening, actions, [PERSON_MS] * len(actions), lambda _: advice)
    assert bool(match) == found
