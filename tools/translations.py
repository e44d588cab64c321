"""Keep the French catalogues in step with the sources: `update [PATH...]` or `check [PATH...]`."""

import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.conf import settings
from django.utils.translation.template import templatize

from tools.catalogues import (
    HEADER,
    ROOT,
    SOURCE_FOLDERS,
    catalogues,
    domain,
    empty_catalogue,
    read_catalogue,
)

_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_TEMPLATE_SUFFIXES = (".html", ".txt")
_SUFFIXES = (".py", ".ts", ".tsx", *_TEMPLATE_SUFFIXES)
# Babel's JavaScript lexer cannot read JSX text, so it is given only the gettext calls.
_STRING = r'"(?:[^"\\]|\\.)*"' + r"|'(?:[^'\\]|\\.)*'"
_CALL = re.compile(rf"\b(?:n|p|np)?gettext\(\s*(?:(?:{_STRING})\s*,?\s*)+")


def _strings_in(source: Path) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    text, language = source.read_text(encoding="utf-8"), "python"
    if source.suffix in _TEMPLATE_SUFFIXES:
        text = "\n".join(line.strip() for line in templatize(text).splitlines())
    elif source.suffix != ".py":
        text, language = "".join(f"{call}, 0);\n" for call in _CALL.findall(text)), "javascript"
    for _, message, _, context in extract(language, io.BytesIO(text.encode()), _KEYWORDS):
        yield message, context


def _wanted() -> dict[Path, Catalog]:
    """What each catalogue should hold. A string goes in the nearest one above its source file."""
    covering = catalogues()
    wanted = {path: empty_catalogue() for path in covering.values()}
    for source in sorted(path for folder in SOURCE_FOLDERS for path in folder.rglob("*")):
        if source.suffix not in _SUFFIXES or source.is_relative_to(ROOT / "spider_site/static"):
            continue
        owner = next((covering[folder] for folder in source.parents if folder in covering), None)
        for message, context in _strings_in(source):
            if owner is None:
                sys.exit(f"{source.relative_to(ROOT)} has strings but no catalogue above it")
            wanted[owner].add(message, context=context)
    return wanted


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _update(path: Path, wanted: Catalog) -> None:
    existing = read_catalogue(path)
    for message in wanted:
        if message.id and (known := existing.get(message.id, message.context)):
            message.string = known.string
    text = io.BytesIO()
    write_po(text, wanted, width=100, omit_header=True)
    path.write_bytes(HEADER + text.getvalue().rstrip() + b"\n")


def _faults(path: Path, wanted: Catalog) -> Iterator[str]:
    existing = read_catalogue(path)
    for message in wanted:
        known = existing.get(message.id, message.context) if message.id else message
        if known is None or not all(_forms(known.string)) or (message.id and known.fuzzy):
            yield f"untranslated: {message.id!r}"
        elif message.id and _placeholders(known.string) != _placeholders(message.id):
            yield f"placeholders differ: {message.id!r}"
    for message in existing:
        if message.id and wanted.get(message.id, message.context) is None:
            yield f"no longer used: {message.id!r}"


def _placeholders(text: str | tuple[str, ...] | list[str] | None) -> set[str]:
    return set(re.findall(r"%\(\w+\)|\{\w+\}", " ".join(_forms(text))))


def _disagreements() -> Iterator[str]:
    """Django reads all catalogues as one, so one English string can have only one translation."""
    seen: dict[tuple[str, str | None, str], list[Message]] = defaultdict(list)
    for path in catalogues().values():
        for message in read_catalogue(path):
            seen[domain(path), message.context, _forms(message.id)[0]].append(message)
    for (_, _, english), messages in seen.items():
        french = {_forms(message.string)[0] for message in messages} - {""}
        if english and len(french) > 1:
            yield f"{english!r} is translated in several ways: {sorted(french)}"


def main(verb: str = "", *folders: str) -> int:
    if verb not in ("update", "check"):
        sys.exit(__doc__)
    settings.configure(USE_I18N=True)
    faults = list(_disagreements())
    for path, wanted in _wanted().items():
        if any(path.is_relative_to(Path(folder).resolve()) for folder in folders or [str(ROOT)]):
            if verb == "update":
                _update(path, wanted)
            faults += [f"{path.relative_to(ROOT)}: {fault}" for fault in _faults(path, wanted)]
    print("\n".join(faults) or "Every string is translated.")
    return int(verb == "check" and bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
