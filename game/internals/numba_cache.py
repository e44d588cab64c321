"""numba's cache of compiled code, with a checksum on each file.

numba trusts its files. One that a power cut has emptied fails every later start, and garbled
machine code crashes the process. Here a damaged file counts as missing, and is compiled again.
numba has no hook for this, so these classes override some of its private methods.
"""

# mypy: allow-untyped-calls

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime.nrt import rtsys

_DIGEST_SIZE = hashlib.sha256().digest_size


def enable_checked_cache(dispatcher: Any) -> None:
    """What `njit(cache=True)` does, but with checksums."""
    dispatcher._cache = _CheckedCache(dispatcher.py_func)


class _CheckedCache(FunctionCache):
    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba would first import all that it can compile. Running needs only its allocator."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _CheckedFiles(IndexDataCacheFile):
    """Each file ends with its own SHA-256, which unpickling never reaches."""

    def save(self, key: object, data: object) -> None:
        with suppress(OSError):  # on a full disk the compiled code still runs
            super().save(key, (key, data))

    def load(self, key: object) -> object:
        # A rebuilt index numbers the data files afresh, so one may hold another signature's code.
        saved_key, data = super().load(key) or (None, None)
        return data if saved_key == key else None

    def _load_index(self) -> Any:
        return super()._load_index() if _is_whole(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BytesIO]:
        yield (content := BytesIO())
        with super()._open_for_write(filepath) as file:
            file.write(content.getvalue() + hashlib.sha256(content.getvalue()).digest())


def _is_whole(path: str) -> bool:
    try:
        stored = Path(path).read_bytes()
    except OSError:
        return False
    return hashlib.sha256(stored[:-_DIGEST_SIZE]).digest() == stored[-_DIGEST_SIZE:]
