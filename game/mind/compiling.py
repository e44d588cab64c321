"""Compilation by numba, with the result cached where this user can write."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.extending import register_jitable
from numpy.typing import NDArray

from game.internals.numba_cache import enable_checked_cache

Cards: TypeAlias = NDArray[np.uint8]
Records: TypeAlias = NDArray[np.void]
Record: TypeAlias = Any  # one element of `Records`, whose fields numba reads as attributes

_Function = TypeVar("_Function", bound=Callable[..., object])
_GAME = Path(__file__).parents[1]


def _sources() -> list[Path]:
    return [path for package in ("engine", "mind") for path in (_GAME / package).rglob("*.py")]


def _cache_folder() -> Path | None:
    # numba notices a change to a function's own file, but not to the other files that it uses.
    sources = b"".join(path.read_bytes() for path in sorted(_sources()))
    name = f"solver-{hashlib.sha256(sources).hexdigest()[:16]}"
    roots = (
        os.environ.get("NUMBA_CACHE_DIR"),
        platformdirs.user_cache_dir("spider"),
        os.environ.get("SPIDER_DATA_DIR"),
    )
    for root in filter(None, roots):
        folder = Path(root, name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


_CACHE = _cache_folder()


def compiled(function: _Function) -> _Function:
    """For a function that Python calls."""
    # Without the GIL, so that one thread's long search does not hold up another's short one.
    dispatcher = numba.njit(fastmath=True, nogil=True)(function)
    if _CACHE:
        numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]
        enable_checked_cache(dispatcher)
    return cast(_Function, dispatcher)


def helper(function: _Function) -> _Function:
    """Lets compiled code call the function, which stays plain Python for other callers.

    This compiles faster than `compiled`, since numba builds no entry point for Python.
    """
    return register_jitable(fastmath=True)(function)


@contextmanager
def on_first_compilation(announce: Callable[[], None]) -> Iterator[None]:
    """Calls `announce` once, as soon as a function has to be compiled rather than loaded."""
    with event.install_listener("numba:compile", _FirstStart(announce)):
        yield


class _FirstStart(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce = cache(announce)

    def on_start(self, _: event.Event) -> None:
        self._announce()

    def on_end(self, _: event.Event) -> None:
        pass
