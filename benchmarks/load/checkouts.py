"""`--against COMMIT`: measuring another commit of the site beside this one."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.catalogues import ROOT

AGAINST = "against_"  # before the name of each figure of the other commit

_CALL = """
import django, json, pkgutil, sys
django.setup()
print(json.dumps(pkgutil.resolve_name(sys.argv[1])(*json.loads(sys.argv[2]))))
"""


def add_against_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", metavar="COMMIT", help="measure that commit too, in turn")


@contextmanager
def trees(commit: str | None) -> Iterator[dict[str, Path]]:
    """The source trees to measure, by the prefix of their figures. This checkout is the last."""
    if commit is None:
        yield {"": ROOT}
        return
    with checked_out(commit) as tree:
        yield {AGAINST: tree, "": ROOT}


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    """That commit's files, built, to run on this checkout's interpreter and libraries."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(2)
    with TemporaryDirectory(prefix="spider-bench-") as folder:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        subprocess.run(
            [sys.executable, "-m", "tools.build"], cwd=folder, stdout=sys.stderr, check=True
        )
        yield Path(folder)


def call_in(tree: Path, env: Mapping[str, str], function: str, *arguments: object) -> Any:
    """Call a tree's own "module:function" on a site's database. JSON goes in and comes out."""
    output = subprocess.check_output(
        [sys.executable, "-c", _CALL, function, json.dumps(arguments)],
        cwd=tree,
        env={**env, "DJANGO_SETTINGS_MODULE": "spider_site.settings"},
    )
    return json.loads(output.splitlines()[-1])


def with_ratios(figures: Mapping[str, Any]) -> dict[str, Any]:
    """Adds `X_times_cheaper` for each time `X_ms` that both commits have."""
    return dict(figures) | {
        f"{name.partition('_ms')[0]}_times_cheaper": figures[AGAINST + name] / figures[name]
        for name in figures
        if "_ms" in name and AGAINST + name in figures
    }
