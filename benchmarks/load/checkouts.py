"""Another commit of the site, to measure beside this one."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.catalogues import ROOT


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    """Built, to run on this checkout's interpreter and libraries."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(2)
    with TemporaryDirectory(prefix="spider-bench-") as folder:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        subprocess.run(
            [sys.executable, "-m", "tools.build"], cwd=folder, stdout=sys.stderr, check=True
        )
        yield Path(folder)
