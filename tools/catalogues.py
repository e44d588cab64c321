"""Where the French catalogues are, and how they become the files that Django reads.

Each app has Django's usual `locale/fr/LC_MESSAGES/django.po`. The front end has no apps, so a
folder there has a `fr.po`, and together they make the site's `djangojs.mo`.
"""

import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = (ROOT / "game", ROOT / "spider_site", ROOT / "frontend" / "src")
_FRONT_END_MO = ROOT / "spider_site/locale/fr/LC_MESSAGES/djangojs.mo"
# /play/ must load little, so it has a catalogue of its own, with only these folders' strings.
_TABLE_MO = _FRONT_END_MO.with_stem("djangojs_table")
_TABLE_FOLDERS = [ROOT / "frontend/src" / name for name in ("board", "table", "ui", "pages/play")]
# Django's two plural forms for French. Babel's default has three.
HEADER = rb"""msgid ""
msgstr ""
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""


def empty_catalogue() -> Catalog:
    return read_po(io.BytesIO(HEADER))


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
    front_end, table = empty_catalogue(), empty_catalogue()
    for folder, path in catalogues().items():
        catalogue = read_catalogue(path)
        if domain(path) == "django":
            _compile(catalogue, path.with_suffix(".mo"))
        else:
            for message in filter(lambda message: message.id, catalogue):
                front_end[message.id] = message
                if folder in _TABLE_FOLDERS:
                    table[message.id] = message
    _compile(front_end, _FRONT_END_MO)
    _compile(table, _TABLE_MO)


def _compile(catalogue: Catalog, path: Path) -> None:
    catalogue.creation_date = datetime(2000, 1, 1, tzinfo=UTC)  # for reproducible builds
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    if not path.exists() or path.read_bytes() != compiled.getvalue():
        path.write_bytes(compiled.getvalue())
