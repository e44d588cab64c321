import json

import msgspec
import pytest

from game.engine.positions import Position
from spider_site.cli import main
from tests.screening.games import solved
from tools.harness import winning

pytestmark = pytest.mark.usefixtures("pace_checked")

WON = {"suits": 1, "seed": winning.SEED, "actions": winning.ACTIONS}


@pytest.fixture
def screen(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*records, as_json=True, status=0):
        names = [f"{number}.json" for number in range(1, len(records) + 1)]
        for name, record in zip(names, records, strict=True):
            (tmp_path / name).write_bytes(msgspec.json.encode({"format": 1} | record))
        assert main(["screen", *names, *["--json"] * as_json]) == status
        output, errors = capsys.readouterr()
        return errors if status else json.loads(output) if as_json else output

    return run


def solver_records(**extra):
    seeds = [f"cheat {number}" for number in range(5)]
    return [{"suits": 1, "seed": seed, "actions": solved(seed, 1)[1]} | extra for seed in seeds]


def test_one_lucky_game_is_not_held_however_often_it_is_given(screen):
    answer = screen(*solver_records()[:1] * 8)
    assert (answer["held"], answer["reasons"]) == (False, [])
    assert [game["power"] > 0 for game in answer["games"]] == [True] + [False] * 7


def test_a_solvers_games_are_held_with_their_evidence(screen):
    answer = screen(*solver_records())
    assert (answer["held"], answer["reasons"]) == (True, ["foreknowledge"])
    game = answer["games"][0]
    assert (game["file"], game["held"], game["stretch"]["first"]) == ("1.json", True, 0)
    assert game["stretch"]["power"] >= answer["threshold"]
    assert "The cards that suited best: " in screen(*solver_records(), as_json=False)


def test_assisted_games_are_not_held_for_their_cards(screen):
    assert not screen(*solver_records(assisted=True))["held"]


def test_a_position_counts_only_if_it_is_its_seeds_deal(screen):
    spelt_out = [
        record | {"position": Position.of(solved(record["seed"], 1)[0])}
        for record in solver_records()
    ]
    assert screen(*spelt_out)["held"]
    for seed in (None, "another"):
        assert not screen(*(record | {"seed": seed} for record in spelt_out))["held"]


def test_a_scripts_times_are_held(screen):
    fast = WON | {"times_ms": [50 * number for number in range(1, len(winning.ACTIONS) + 1)]}
    assert screen(fast)["reasons"] == ["pace"]
    assert screen(fast, as_json=False).startswith("1.json: held for pace.\n  From action 1, ")


def test_a_bots_game_is_held_as_a_program_alone(screen, capsys):
    assert main(["bot", "--seed", "programs", "--level", "hard", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    answer = screen(record | {"actions": record["actions"][:45]})
    assert (answer["reasons"], answer["games"][0]["program"]["name"]) == (["program"], "hard")


@pytest.mark.parametrize(("fault", "status"), [({"actions": [["undo"]]}, 1), ({"suits": 3}, 2)])
def test_a_bad_record_is_named(screen, fault, status):
    assert screen(WON, WON | fault, status=status).startswith("spider: 2.json: ")
