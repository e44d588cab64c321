"""Where the French catalogues are, and how they become the files that Django reads.

A catalogue sits beside the code whose strings it holds: `locale/fr/LC_MESSAGES/django.po` in an
app, or `fr.po` in any folder that is large enough to want its own.
"""

import io
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = (ROOT / "game", ROOT / "spider_site", ROOT / "frontend" / "src")
_SITE_LOCALE = ROOT / "spider_site" / "locale" / "fr" / "LC_MESSAGES"
# Django's two plural forms for French. Left to itself, Babel would want three.
HEADER = rb"""msgid ""
msgstr ""
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""


def empty_catalogue() -> Catalog:
    catalogue = read_po(io.BytesIO(HEADER))
    catalogue.creation_date = datetime(2000, 1, 1, tzinfo=UTC)  # the same sources, the same bytes
    return catalogue


def catalogues() -> dict[Path, Path]:
    """Each catalogue, by the folder that it covers."""
    found = sorted(path for folder in SOURCE_FOLDERS for path in folder.rglob("*.po"))
    return {path.parent if path.name == "fr.po" else path.parents[3]: path for path in found}


def domain(path: Path) -> str:
    return "djangojs" if path.is_relative_to(ROOT / "frontend") else "django"


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def compile_catalogues() -> None:
    merged: dict[str, Catalog] = defaultdict(empty_catalogue)
    for path in catalogues().values():
        for message in read_catalogue(path):
            if message.id:
                merged[domain(path)][message.id] = message
    _SITE_LOCALE.mkdir(parents=True, exist_ok=True)
    for name, catalogue in merged.items():
        compiled, path = io.BytesIO(), _SITE_LOCALE / f"{name}.mo"
        write_mo(compiled, catalogue)
        if not path.exists() or path.read_bytes() != compiled.getvalue():
            path.write_bytes(compiled.getvalue())
