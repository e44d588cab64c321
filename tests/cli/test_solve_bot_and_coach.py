import json
from functools import partial

import msgspec
import pytest

from game.engine.positions import Position
from game.engine.records import Record, read_record
from spider_site.cli import main
from tests.mind.positions import BLUNDER, FORK, GOOD


@pytest.fixture
def spider(capsys, tmp_path):
    def run(*arguments, actions=None):
        if actions is not None:
            record = Record(suits=1, position=Position.of(FORK), actions=actions)
            (tmp_path / "game.json").write_bytes(msgspec.json.encode(record))
            arguments = (*arguments, str(tmp_path / "game.json"))
        try:
            status = main(arguments)
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def solve(spider):
    return partial(spider, "solve", "--seconds", "600")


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


def test_a_bot_carries_a_record_on_and_giving_up_is_no_failure(spider):
    status, output, _ = spider("bot", "--json", actions=[BLUNDER])
    assert (status, json.loads(output)["actions"][0]) == (0, ["move", 3, 1, 8])
    assert not is_won(output)
    assert "Gave up, with 6 of 8 runs." in spider("bot", actions=[BLUNDER])[1]


def test_a_bot_goes_on_from_any_point_of_its_own_game_as_it_did(spider, tmp_path):
    easy = ("--level", "Easy", "--json")
    whole = json.loads(spider("bot", "--seed", "x", *easy)[1])
    assert len(whole["actions"]) > 40
    for cut in range(30, 40):
        part = whole | {"actions": whole["actions"][:cut]}
        (file := tmp_path / "part.json").write_text(json.dumps(part))
        assert json.loads(spider("bot", str(file), *easy)[1]) == whole


def test_the_coach_faults_a_player_who_only_deals(spider, tmp_path):
    record = {"format": 1, "suits": 1, "seed": "x", "actions": [["deal"]] * 5}
    (file := tmp_path / "deals.json").write_text(json.dumps(record))
    report = json.loads(spider("coach", str(file), "--json")[1])
    assert {"accuracy", "luck", "skill"} < report.keys()
    assert [decision["at"] for decision in report["decisions"]][:5] == [0, 1, 2, 3, 4]
    worst = max(report["decisions"], key=lambda decision: decision["loss"])
    better = record | {"actions": record["actions"][: worst["at"]] + worst["better"]}
    assert not is_won(json.dumps(better))  # and every action of it is legal
    words = spider("coach", str(file))[1]
    assert f"Accuracy: {report['accuracy']:.0f} out of 100." in words
    assert f"From action {worst['at'] + 1}, the chance fell" in words


@pytest.mark.parametrize("command", ["solve", "bot", "coach"])
def test_an_illegal_action_is_named(spider, command):
    status, _, error = spider(command, actions=[GOOD, GOOD])
    assert status == 1
    assert "action 2" in error


@pytest.mark.parametrize(
    "arguments",
    [
        "solve",
        "solve no-such-file",
        "solve game.json --seed x",
        "solve game.json --suits 2",
        "solve --seed pysol:0",
        "solve --seed x --seconds nan",
        "solve --seed x --seconds 0",
        "bot",
        "bot --seed x --level master",
        "coach",
        "coach no-such-file",
    ],
)
def test_a_malformed_call_exits_with_2(spider, arguments):
    status, output, error = spider(*arguments.split())
    assert (status, output) == (2, "")
    assert error
