import shutil
import subprocess

import pytest

from tools.catalogues import ROOT


@pytest.fixture
def set_up_with(tmp_path):
    """Runs scripts/setup as far as making .venv, with only these programs on the path."""
    folder = tmp_path / "my programs"
    folder.mkdir()
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (folder / "dirname").symlink_to(shutil.which("dirname"))

    def run(**programs):
        for name, script in ({"uname": "echo Linux x86_64"} | programs).items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        command = [tmp_path / "scripts/setup"]
        return subprocess.run(command, env={"PATH": folder}, capture_output=True, text=True).stderr

    return run


@pytest.mark.parametrize("name", ["python3.14", "python3.21", "python"])
def test_any_python_that_is_new_enough_is_found(set_up_with, name):
    new = '[ "$1" = -c ] || { echo "${0##*/} $*" >&2; exit 1; }'
    assert set_up_with(python3="exit 1", **{name: new}) == f"{name} -m venv .venv\n"


def test_otherwise_it_says_what_is_needed(set_up_with):
    assert "Python 3.11 or later" in set_up_with(**{"python3.10": "exit 1"})
    assert "WSL" in set_up_with(uname="echo MINGW64_NT-10.0 x86_64")
