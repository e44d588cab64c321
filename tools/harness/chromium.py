"""The machine's own Chromium, under Playwright."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Playwright

from tools.harness.processes import NotInstalled

_HOW_TO_GET_CHROMIUM = (
    "Chromium was not found: install it (`apt install chromium`, or `playwright install chromium`),"
    " or set CHROMIUM to its path"
)
# Browsers trust loopback addresses as they do HTTPS, but not this name for one.
UNTRUSTED_HOST = "spider.test"
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_LEAN_NAMES = ("chromium-headless-shell", *_NAMES)
_LEAN_FLAGS = (
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--audio-buffer-size=8192",  # a page that has made a sound then wakes far less often
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {UNTRUSTED_HOST} 127.0.0.1",
)


def launch_chromium(playwright: Playwright) -> Browser:
    """The browser as players have it, for timing."""
    return _launch(playwright, _NAMES)


def launch_lean_chromium(playwright: Playwright) -> Browser:
    """The same engine at half the cost: no emulated GPU and, if installed, the headless shell.

    The whole browser builds a window, with pages of its own, for every context.
    """
    return _launch(playwright, _LEAN_NAMES, *_LEAN_FLAGS)


def open_profile(playwright: Playwright, folder: Path, **options: Any) -> BrowserContext:
    """A lean browser that keeps its storage in a folder, so that it can be closed and reopened."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=_find(playwright, _LEAN_NAMES), args=_LEAN_FLAGS, **options
    )


def _launch(playwright: Playwright, names: Sequence[str], *flags: str) -> Browser:
    place = _find(playwright, names)
    return playwright.chromium.launch(executable_path=place, args=["--disable-quic", *flags])


def _find(playwright: Playwright, names: Sequence[str]) -> str:
    places = (
        os.environ.get("CHROMIUM"),
        *map(shutil.which, names),
        playwright.chromium.executable_path,
    )
    for place in filter(None, places):
        if Path(place).exists():
            return place
    raise NotInstalled(_HOW_TO_GET_CHROMIUM)
