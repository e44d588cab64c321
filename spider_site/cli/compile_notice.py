"""Telling the user why a command is silent at first."""

import sys
from contextlib import AbstractContextManager


def notice_if_compiling() -> AbstractContextManager[None]:
    from game.mind.compiling import on_first_compilation  # numba is slow to import

    return on_first_compilation(
        lambda: print("spider: compiling the solver, which can take a minute", file=sys.stderr)
    )
