"""The machine's own Firefox and WebKit, under Selenium: Playwright needs its own builds of them."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tools.harness.processes import NotInstalled, Service

_HOW_TO_GET_FIREFOX = (
    "Firefox or geckodriver was not found: `apt install firefox-esr`,"
    " and put geckodriver (from conda-forge or Mozilla) on PATH"
)
_HOW_TO_GET_WEBKIT = "WebKit was not found: `apt install webkit2gtk-driver xvfb`"
_FIREFOX_PREFERENCES = {
    # A mouse, which a headless Firefox otherwise says that it lacks.
    "ui.primaryPointerCapabilities": 6,
    "ui.allPointerCapabilities": 6,
    # Only the site under test is reached, and by its number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    # No processes started ahead for tabs that will never be opened.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}


def _program(how_to_get_it: str, *names: str) -> str:
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise NotInstalled(how_to_get_it)


@contextmanager
def firefox(
    folder: Path, preferences: Mapping[str, str | int] | None = None
) -> Iterator[WebDriver]:
    """`folder` takes the logs. `preferences` are those of about:config."""
    options = webdriver.FirefoxOptions()
    options.binary_location = _program(_HOW_TO_GET_FIREFOX, "firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in {**_FIREFOX_PREFERENCES, **(preferences or {})}.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        _program(_HOW_TO_GET_FIREFOX, "geckodriver"), log_output=str(folder / "firefox.log")
    )
    with webdriver.Firefox(options, service) as driver:
        yield driver


class _Display(Service):
    """WebKitGTK has no headless mode."""

    def __init__(self, folder: Path) -> None:
        screen = ["-screen", "0", "1440x900x24", "-nolisten", "tcp", "-displayfd", "1"]
        super().__init__([_program(_HOW_TO_GET_WEBKIT, "Xvfb"), *screen], folder / "display.log")

    def name(self) -> str | None:
        number = re.search(r"^(\d+)\n", self.log.read_text(), re.MULTILINE)
        return number and f":{number[1]}"

    def answers(self) -> bool:
        return self.name() is not None


@contextmanager
def webkit(folder: Path) -> Iterator[WebDriver]:
    """`folder` takes the logs and the browser's own files."""
    program = _program(_HOW_TO_GET_WEBKIT, "WebKitWebDriver")
    binary = max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), default=None)
    if binary is None:
        raise NotInstalled(_HOW_TO_GET_WEBKIT)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(binary)
    options.add_argument("--automation")
    log = folder / "webkit.log"
    with _Display(folder) as display:
        env = {
            **os.environ,
            **dict.fromkeys(("XDG_CACHE_HOME", "XDG_DATA_HOME"), str(folder)),
            "DISPLAY": str(display.name()),
            "GDK_BACKEND": "x11",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            # Painting directly costs less than emulating a GPU to do it.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(program, log_output=str(log), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
