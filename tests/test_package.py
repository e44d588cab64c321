import re
import sys
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from tools.catalogues import ROOT
from tools.harness.site import Site

# -P keeps the checkout, which is the working directory, off the path.
_SPIDER = [sys.executable, "-P", "-c"]
_FROM_THE_WHEEL = """
import os, sys, game, spider_site.cli
assert all(m.__file__.startswith(os.environ["PYTHONPATH"]) for m in (game, spider_site))
sys.exit(spider_site.cli.main())
"""


def test_the_wheel_serves_the_game_in_french_with_no_settings(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    env = {"PYTHONPATH": str(tmp_path / "installed"), "SPIDER_SECRET_KEY": ""}
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    with Site(tmp_path / "data", env, [*_SPIDER, _FROM_THE_WHEEL]) as site:

        def get(path):
            with browser.open(
                Request(site.url + path, headers={"Accept-Language": "fr"})
            ) as answer:
                return answer.read()

        page = get("/play/").decode()
        settings = get("/settings/").decode()
        preview = get("/preview-fr.png")
        files = {path: get(path) for path in re.findall(r'"(/(?:static|i18n)/[^"#]+)', page)}

    assert "Donne du jour" in page
    assert preview.startswith(b"\x89PNG")
    assert "Sombre" in settings  # from an app's own catalogue
    assert any(path.startswith("/static/built/play") for path in files)
    assert any(b"pioche" in text for path, text in files.items() if path.startswith("/i18n/"))
    assert (tmp_path / "data/secret-key").stat().st_mode & 0o077 == 0
