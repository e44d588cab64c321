from functools import lru_cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class CachedUrlStorage(StaticFilesStorage):
    """Works out each file's URL once, since a page may ask for the icons' fifty times."""

    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(super().url)  # type: ignore[method-assign]
