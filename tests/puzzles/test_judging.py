import json

import pytest

from game.accounts.models import User
from game.puzzles.models import FirstTry
from tests.puzzles.staging import OTHER_SOLUTION, SOLUTION, TURNING, WRONG, Solver, staged

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle():
    return staged()


@pytest.fixture
def guest():
    return Solver()


@pytest.mark.parametrize(("line", "solved"), [(SOLUTION, 1), (OTHER_SOLUTION, 1), (WRONG, 0)])
def test_a_first_try_moves_both_ratings_once(puzzle, guest, line, solved):
    difficulty, way = puzzle.mu, 1 if solved else -1
    verdict = guest.send(puzzle, line)
    assert verdict["solved"] == verdict["first_solved"] == solved
    assert (verdict["rating"] - 1500) * way == verdict["change"] * way > 0
    puzzle.refresh_from_db()
    assert (difficulty - puzzle.mu) * way > 0

    difficulty = puzzle.mu
    again = [guest.send(puzzle, SOLUTION), guest.send(puzzle, WRONG), guest.give_up(puzzle)]
    assert [later["solved"] for later in again] == [True, False, True]
    assert {(later["first_solved"], later["rating"]) for later in again} == {
        (solved, verdict["rating"])
    }
    puzzle.refresh_from_db()
    assert puzzle.mu == difficulty


def test_the_latest_move_can_be_taken_back_and_a_request_repeated(puzzle, guest):
    for line in ([TURNING], [], SOLUTION[:1], OTHER_SOLUTION[:2], OTHER_SOLUTION[:2], SOLUTION[:1]):
        assert guest.send(puzzle, line)["first_solved"] is None
    assert guest.send(puzzle, SOLUTION)["first_solved"] is True


@pytest.mark.parametrize("line", [[], SOLUTION[:1], SOLUTION])
def test_going_back_further_is_a_miss(puzzle, guest, line):
    guest.send(puzzle, WRONG[:2])
    assert guest.send(puzzle, line)["first_solved"] is False


def test_a_reload_finds_a_first_try_as_it_was_left_and_a_finished_one_at_its_start(puzzle, guest):
    guest.send(puzzle, WRONG[:2])
    assert json.loads(json.dumps(guest.open(puzzle)["verdict"]["line"])) == WRONG[:2]
    assert guest.next() == puzzle
    guest.send(puzzle, WRONG)
    assert guest.open(puzzle)["verdict"]["line"] == []
    assert Solver().open(puzzle)["verdict"]["first_solved"] is None


def reopened(guest, puzzle, *keys):
    verdict = json.loads(json.dumps(guest.open(puzzle)["verdict"]))
    return [verdict[key] for key in keys]


def test_a_reload_keeps_an_undo_and_gives_no_second_one(puzzle, guest):
    guest.send(puzzle, WRONG[:2])
    for _ in range(2):
        guest.send(puzzle, WRONG[:1])
    assert reopened(guest, puzzle, "line", "committed", "first_solved") == [WRONG[:1], 1, None]
    assert guest.send(puzzle, [])["first_solved"] is False


def test_a_reload_finds_a_later_try_as_it_was_left(puzzle, guest):
    guest.send(puzzle, WRONG)
    for line in (SOLUTION[:2], SOLUTION[:1], [], WRONG[:1]):
        guest.send(puzzle, line)
        assert reopened(guest, puzzle, "line", "committed") == [line, 0]
    guest.give_up(puzzle)
    assert reopened(guest, puzzle, "line", "ever_solved") == [[], False]


@pytest.mark.parametrize("tries", [[SOLUTION], [WRONG, SOLUTION], [WRONG, SOLUTION, WRONG]])
def test_a_puzzle_that_any_try_solved_says_so_when_reopened(puzzle, guest, tries):
    for line in tries:
        guest.send(puzzle, line)
    assert reopened(guest, puzzle, "ever_solved") == [True]
    assert reopened(Solver(), puzzle, "ever_solved") == [False]


def test_a_line_that_is_nested_too_deeply_is_refused(puzzle, guest):
    answer = guest.post(f"{puzzle.get_absolute_url()}moves/", {"line": "[" * 10_000})
    assert answer.status_code == 400


def test_asking_for_the_solution_is_a_miss(puzzle, guest):
    verdict = guest.give_up(puzzle)
    assert (verdict["line"], verdict["first_solved"]) == (SOLUTION, False)
    assert verdict["rating"] < 1500


def test_a_browser_gets_only_the_cards_that_are_face_up(puzzle, guest):
    def known(faces):
        return sorted(filter(None, faces))

    columns = zip(puzzle.position["columns"], puzzle.position["face_down"], strict=True)
    face_up = sorted(card for cards, hidden in columns for card in cards[hidden:])
    page = guest.open(puzzle)
    assert known(page["opening"]["faces"]) == known(page["verdict"]["faces"]) == face_up
    html = guest.get(puzzle.get_absolute_url()).text
    assert '"QC"' not in html
    assert '"move"' not in html
    assert known(guest.send(puzzle, [TURNING])["faces"]) == sorted([*face_up, "QC"])
    assert known(guest.give_up(puzzle)["faces"]) == face_up


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ([["move", 0, 1, 2]], "one rank higher"),
        ([["move", 5, 2, 6]], "face-down"),
        ([["move", -1, 1, 10**30]], "numbered from 0 to 9"),
        ([["deal"]], "not a line"),
        ({"a": 1}, "Expected `array`"),
        ([*WRONG, SOLUTION[2]], "allows 3 moves"),
    ],
)
def test_a_bad_line_is_refused_and_costs_nothing(puzzle, guest, line, reason):
    assert reason in guest.send(puzzle, line)["error"]
    assert not FirstTry.objects.exists()


def test_looking_makes_no_guest(puzzle, guest):
    for path in ("/puzzles/", "/puzzles/daily/", puzzle.get_absolute_url()):
        assert guest.get(path, follow=True).status_code == 200
    assert not User.objects.exists()
