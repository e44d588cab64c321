import random
from functools import reduce

import pytest

from benchmarks import screening_players as players
from game.engine.actions import Move, Undo
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind.bots import next_plan
from game.mind.hints import hints
from game.mind.levels import LEVELS
from game.screening import programs
from game.screening.choices import FEWEST_CHOICES, count_choices
from game.screening.programs import find_program, standing_line
from tests.screening.games import OPENING, WIN

BOARD = deal("programs", 1)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bots_game_is_named(level):
    actions = players.bot(level, BOARD, None)
    match = find_program(BOARD, actions)
    assert (match.name, match.moves) == (level, len(actions))


def test_every_level_is_tried():
    assert set(programs.PROGRAMS) == {*LEVELS, "hints"}


@pytest.mark.parametrize(
    ("name", "next_actions"),
    [
        ("hints", lambda game: hints(game)[:1]),
        ("hard", lambda game: next_plan(game.board, LEVELS["hard"]).actions()),
        ("expert", lambda game: next_plan(game.board, LEVELS["expert"]).actions()),
    ],
)
def test_the_start_of_a_slower_programs_game_is_named(name, next_actions):
    game, actions = Playthrough.start(BOARD), []
    while len(actions) < 45:
        actions += (planned := next_actions(game))
        game = reduce(Playthrough.play, planned, game)
    assert find_program(BOARD, actions).name == name


def test_a_move_undone_or_another_ending_hides_nothing():
    actions = players.bot("medium", BOARD, None)
    again = next(place for place, action in enumerate(actions) if isinstance(action, Move))
    disguised = [*actions[: again + 1], Undo(), *actions[again:60]]
    ending = players.obvious(standing_line(BOARD, actions)[60][0], random.Random(0))
    assert find_program(BOARD, [*disguised, *ending]).name == "medium"


def test_a_short_game_is_no_evidence():
    assert find_program(BOARD, players.bot("medium", BOARD, None)[:20]) is None


def test_the_obvious_moves_are_no_evidence_even_if_a_program_plays_them(monkeypatch):
    actions = players.obvious(BOARD, random.Random(0))
    monkeypatch.setattr(programs, "PROGRAMS", {"twin": lambda game: actions[game.moves :]})
    assert count_choices(standing_line(BOARD, actions))[0] > FEWEST_CHOICES
    assert find_program(BOARD, actions) is None


def test_another_players_game_is_left_at_its_first_different_choice(monkeypatch):
    asked = []

    def program(game):
        asked.append(game.moves)
        return [WIN[game.moves] if game.moves < 3 else Move(9, 9, 9)]

    monkeypatch.setattr(programs, "PROGRAMS", {"other": program})
    assert find_program(OPENING, WIN) is None
    assert asked == [0, 1, 2, 3]
