"""The machine's own Chromium, under Playwright."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

HOW_TO_GET_CHROMIUM = (
    "Chromium was not found: install it (`apt install chromium`, or `playwright install chromium`),"
    " or set CHROMIUM to its path"
)
_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium(playwright: Playwright) -> str | None:
    places = (os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES))
    found = (*filter(None, places), playwright.chromium.executable_path)
    return next((place for place in found if Path(place).exists()), None)


def launch_chromium(playwright: Playwright) -> Browser:
    path = find_chromium(playwright)
    if path is None:
        raise FileNotFoundError(HOW_TO_GET_CHROMIUM)
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
