from game.solver import compiling


def test_the_cache_goes_to_the_first_folder_that_can_be_written(monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "a file"))
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda _: str(tmp_path / "a file"))
    monkeypatch.setenv("SPIDER_DATA_DIR", str(tmp_path))
    assert compiling._cache_folder().parent == tmp_path
    monkeypatch.delenv("SPIDER_DATA_DIR")
    assert compiling._cache_folder() is None
