import json

import msgspec
import pytest

from game.engine.positions import Position
from game.engine.records import Record, read_record
from spider_site.cli import main
from tests.solver.positions import BLUNDER, FORK, GOOD


@pytest.fixture
def solve(capsys, tmp_path):
    def run(*arguments, actions=None):
        if actions is not None:
            record = Record(suits=1, position=Position.of(FORK), actions=actions)
            (tmp_path / "game.json").write_bytes(msgspec.json.encode(record))
            arguments = (str(tmp_path / "game.json"), *arguments)
        try:
            status = main(["solve", "--seconds", "600", *arguments])
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run


def is_won(output):
    return list(read_record(output.encode()).replay())[-1].board.won


def test_a_seed_is_solved_into_a_record_that_replays_to_a_win(solve):
    status, output, _ = solve("--seed", "PySol:1", "--suits", "4", "--json")
    assert (status, json.loads(output)["seed"], is_won(output)) == (0, "pysol:1", True)
    _, shortened, _ = solve("--seed", "pysol:1", "--suits", "4", "--json", "--shorten")
    assert is_won(shortened)
    assert len(shortened) < len(output)


def test_a_record_is_carried_on_from_its_last_action(solve):
    _, output, _ = solve("--json", actions=[GOOD])
    assert json.loads(output)["actions"][0] == ["move", 1, 1, 8]
    assert is_won(output)
    _, words, _ = solve(actions=[GOOD])
    assert words.startswith("   2. move ")


def test_no_win_found_is_not_called_unwinnable(solve):
    status, output, error = solve("--json", actions=[BLUNDER])
    assert (status, output) == (1, "")
    assert "no win found" in error


def test_an_illegal_action_is_named(solve):
    status, _, error = solve(actions=[GOOD, GOOD])
    assert status == 1
    assert "action 2" in error


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("no-such-file",),
        ("game.json", "--seed", "x"),
        ("game.json", "--suits", "2"),
        ("--seed", "pysol:0"),
        ("--seed", "x", "--seconds", "nan"),
        ("--seed", "x", "--seconds", "0"),
    ],
)
def test_a_malformed_call_exits_with_2(solve, arguments):
    status, output, error = solve(*arguments)
    assert (status, output) == (2, "")
    assert error
