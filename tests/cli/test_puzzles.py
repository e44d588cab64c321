import json

import pytest

from game.engine.records import read_record
from game.mind.puzzles import book, mining
from game.mind.puzzles.puzzle import is_reached
from spider_site.cli import main


def printed(capsys, *arguments):
    assert main(["puzzles", "--json", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_few_puzzles_cover_every_goal_and_length_and_replay_as_records(capsys):
    puzzles = printed(capsys, "--count", "12")
    assert len({(puzzle["goal"], min(puzzle["moves"], 12) // 3) for puzzle in puzzles}) == 12
    for puzzle in puzzles:
        assert set(puzzle) == {"position", "suits", "goal", "moves", "solution"}
        record = read_record(
            json.dumps(puzzle | {"format": 1, "actions": puzzle["solution"]}).encode()
        )
        start, *later = (game.board for game in record.replay())
        assert len(later) == puzzle["moves"]
        assert is_reached(puzzle["goal"], start, later[-1])


@pytest.mark.parametrize(("arguments", "from_the_book"), [((), 2), (("--fresh",), 0)])
def test_what_the_book_cannot_give_is_mined(capsys, monkeypatch, arguments, from_the_book):
    small = book.shipped()[-2:]
    monkeypatch.setattr(book, "shipped", lambda: small)
    monkeypatch.setattr(mining, "any_kind", lambda *_: mining.Kind("turn", (4,), 2, 3))
    puzzles = printed(capsys, "--count", "3", *arguments)
    assert [puzzle["moves"] > 3 for puzzle in puzzles] == [n < from_the_book for n in range(3)]


def test_people_get_the_task_the_table_and_the_solution(capsys):
    assert main(["puzzles"]) == 0
    task, *_, solution = capsys.readouterr().out.strip().splitlines()
    assert task.endswith(f" in {solution.count(' from ')} moves.")


@pytest.mark.parametrize("count", ["0", "-1", "2.5", "many", "", "1001", "9" * 5000])
def test_a_bad_count_is_refused(capsys, count):
    with pytest.raises(SystemExit, match="2"):
        main(["puzzles", "--count", count])
    assert "is not a whole number from 1 to 1000" in capsys.readouterr().err
