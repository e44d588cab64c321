"""Links into the manual, from the manual itself and from the source, lead somewhere."""

import re
from pathlib import Path

import pytest

from tools.catalogues import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = [
    *("benchmarks", "deploy", "game", "scripts", "spider_site", "tests", "tools"),
    *("frontend/src", "frontend/tests", "frontend/tools"),
]
SOURCE_SUFFIXES = {"", ".css", ".env", ".html", ".ini", ".js", ".py", ".ts", ".tsx"}


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link: str, start: Path) -> bool:
    """Whether the link leads somewhere, as written in the file `start`."""
    path, _, anchor = link.partition("#")
    target = start.parent / path if path else start
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_every_page_is_listed_in_the_readme():
    listed = {ROOT / path for path in re.findall(r"\]\(([^)#]+\.md)\)", prose(PAGES[0]))}
    assert listed == set(PAGES[1:])


def test_every_page_named_in_the_source_exists():
    named = {
        link: path
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SOURCE_SUFFIXES and path.is_file()
        for link in re.findall(
            r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text(encoding="utf-8", errors="ignore")
        )
    }
    assert named
    assert {link: path for link, path in named.items() if not resolves(link, PAGES[0])} == {}
