import shutil
import subprocess
import sys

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


def python(minor):
    """A program that is that version of Python 3 to `-c`, and otherwise tells how it was called."""
    version = f"import sys; sys.version_info = (3, {minor}, 0)"
    return (
        f'[ "$1" = -c ] && exec "{sys.executable}" -c "{version}; $2"\n'
        'echo "${0##*/} $*" >&2; exit 1'
    )


@pytest.mark.parametrize("default", [10, 15])
@pytest.mark.parametrize(
    ("name", "minor"), [("python3.11", 11), ("python3.14", 14), ("python", 12)]
)
def test_a_python_that_the_pinned_packages_support_is_found(set_up_with, default, name, minor):
    said = set_up_with(python3=python(default), **{name: python(minor)})
    assert said == f"{name} -m venv --clear .venv\n"


def test_otherwise_it_says_what_is_needed(set_up_with):
    assert "Python 3.11 to 3.14" in set_up_with(python3=python(15), python=python(10))
    assert "WSL" in set_up_with(uname="echo MINGW64_NT-10.0 x86_64")
