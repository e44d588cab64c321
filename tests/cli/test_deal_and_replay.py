import json
import socket
import subprocess
import sys

import pytest

from tools.catalogues import ROOT
from tools.harness import winning

WIN = {"format": 1, "suits": 1, "seed": winning.SEED, "actions": winning.ACTIONS}


def spider(*arguments, stdin="", python=()):
    command = [sys.executable, *python, "-m", "spider_site", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=ROOT)


def test_a_deal_is_drawn_with_its_hidden_cards_hidden():
    drawn = spider("deal", "--seed", "noël", "--suits", "4").stdout
    assert drawn.count("##") == 44
    assert "Deals left: 5" in drawn


def test_a_seed_that_looks_like_a_pysol_deal_is_dealt_with_a_question():
    dealt = spider("deal", "--seed", "PySol 14934", "--json")
    assert (dealt.returncode, json.loads(dealt.stdout)["seed"]) == (0, "pysol 14934")
    replayed = spider("replay", "-", stdin=json.dumps(WIN | {"seed": "pysol#14934", "actions": []}))
    assert all(done.stderr.startswith("Did you mean pysol:14934?") for done in (dealt, replayed))
    assert spider("deal", "--seed", "pysol: 14934").stderr == ""


def test_a_printed_deal_replays_from_its_position():
    record = json.loads(
        spider("deal", "--seed", winning.SEED.upper(), "--suits", "1", "--json").stdout
    )
    assert record.pop("seed") == winning.SEED
    done = spider("replay", "-", stdin=json.dumps(record | {"actions": winning.ACTIONS}))
    assert (done.returncode, done.stdout.splitlines()[-1][:4]) == (0, "Won.")


def test_a_trace_has_a_line_for_the_start_and_each_action(tmp_path):
    (tmp_path / "win.json").write_text(json.dumps(WIN), encoding="utf-16")
    output = spider("replay", str(tmp_path / "win.json"), "--trace").stdout
    first, *_, last = lines = [json.loads(line) for line in output.splitlines()]
    assert len(lines) == len(winning.ACTIONS) + 1
    assert winning.ACTIONS[0][1:] in first["legal"]
    assert last == {
        "columns": [[]] * 10,
        "face_down": [0] * 10,
        "stock": [],
        "runs": 8,
        "won": True,
        "score": 1300 - len(winning.ACTIONS),
        "can_deal": False,
        "legal": [],
    }


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "complaint"),
    [
        (["replay", "-"], json.dumps(WIN | {"actions": [["undo"]]}), 1, "action 1"),
        (["replay", "-"], "{", 2, "not valid JSON"),
        (["replay", "no-such-file"], "", 2, "cannot read no-such-file"),
        (["replay", "."], "", 2, "cannot read"),
        (["deal", "--seed", "pysol:0"], "", 2, "pysol:N"),
        (["deal", "--seed", "a", "--suits", "3"], "", 2, "--suits"),
        (["serve", "--port", "70000"], "", 2, "65535"),
        (["shuffle"], "", 2, "invalid choice"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_failure_has_its_status_and_no_traceback(arguments, stdin, status, complaint):
    done = spider(*arguments, stdin=stdin)
    assert done.returncode == status
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr


def test_a_busy_port_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = spider("--port", str(taken.getsockname()[1]))
    assert done.returncode == 2
    assert "cannot listen" in done.stderr


def test_replay_starts_neither_django_nor_numba():
    imports = spider("replay", "-", stdin=json.dumps(WIN), python=["-X", "importtime"]).stderr
    assert "game.engine.rules" in imports
    assert " django" not in imports
    assert " numba" not in imports
