"""Bundle the front end and compile the translations, skipping what is up to date."""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path

from tools.catalogues import ROOT, compile_catalogues
from tools.node import FRONTEND, npm

_INSTALL_STAMP = FRONTEND / "node_modules" / ".installed"
_BUNDLE_STAMP = ROOT / "spider_site" / "static" / "built" / ".sources"


def build() -> None:
    lock = FRONTEND / "package-lock.json"
    _npm_if_changed(_INSTALL_STAMP, [lock], "ci", "--no-audit", "--no-fund", "--loglevel=error")
    _npm_if_changed(_BUNDLE_STAMP, _bundle_sources(), "run", "--silent", "build")
    compile_catalogues()


def _bundle_sources() -> Iterable[Path]:
    for entry in sorted(FRONTEND.iterdir()):
        if entry.name not in ("node_modules", "tests"):
            yield from filter(Path.is_file, [entry, *sorted(entry.rglob("*"))])
    yield from sorted((ROOT / "spider_site/static/site/bots").iterdir())


def _npm_if_changed(stamp: Path, sources: Iterable[Path], *npm_arguments: str) -> None:
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.relative_to(ROOT).as_posix().encode() + source.read_bytes())
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        if npm(*npm_arguments):
            sys.exit(f"`npm {' '.join(npm_arguments)}` failed in {FRONTEND}")
        stamp.write_text(digest.hexdigest())


if __name__ == "__main__":
    build()
