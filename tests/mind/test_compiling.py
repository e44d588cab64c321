import random
import runpy

import numba
import pytest

from game.mind import compiling


def test_the_cache_goes_to_the_first_folder_that_can_be_written(monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "a file"))
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda _: str(tmp_path / "a file"))
    monkeypatch.setenv("SPIDER_DATA_DIR", str(tmp_path))
    assert compiling._cache_folder().parent == tmp_path
    monkeypatch.delenv("SPIDER_DATA_DIR")
    assert compiling._cache_folder() is None


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Calls a compiled function as a new process would, and says whether it had to compile."""
    monkeypatch.setattr(compiling, "_CACHE", tmp_path / "cache")
    monkeypatch.setattr(numba.config, "CACHE_DIR", numba.config.CACHE_DIR)
    source = tmp_path / "doubling.py"
    source.write_text("def double(number):\n    return 2 * number\n")

    def compiles(*numbers):
        double = compiling.compiled(runpy.run_path(str(source), run_name=__name__)["double"])
        said = []
        with compiling.on_first_compilation(lambda: said.append("compiling")):
            assert [double(number) for number in numbers] == [2 * number for number in numbers]
        assert len(said) <= 1
        return bool(said)

    return compiles


def garbled(content):
    middle = len(content) // 2
    return content[:middle] + random.Random(0).randbytes(8) + content[middle + 8 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda content: content[:-40], garbled])
def test_a_damaged_cache_file_is_compiled_again_once(start, tmp_path, suffix, damage):
    assert (start(21), start(21)) == (True, False)
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert (start(21), start(21)) == (True, False)


def test_code_for_other_arguments_is_not_taken_for_the_right_code(start, tmp_path):
    start(21, 0.25)
    for_integers, for_floats = sorted(tmp_path.rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert (start(0.25), start(0.25)) == (True, False)


def test_a_full_disk_does_not_stop_the_compiled_code(start, monkeypatch):
    def no_space(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.replace", no_space)
    assert (start(21), start(21)) == (True, True)
