"""What a first visit to the table downloads, and what axe-core finds across the site."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Request

from benchmarks.table_input import LAPTOP, Row, open_page
from game.accounts.models import User
from tests.support.accessibility import serious_violations
from tools.harness.site import Site

BUDGET_KB = 120
MOST_PAGES = 60


def _kilobytes(requests: list[Request]) -> float:
    sizes = [request.sizes() for request in requests]
    return round(sum(s["responseHeadersSize"] + s["responseBodySize"] for s in sizes) / 1000, 1)


def _record_requests(context: BrowserContext) -> list[Request]:
    requests: list[Request] = []
    context.on("request", lambda request: requests.append(request))
    return requests


def weight(browser: Browser, site: Site) -> Iterator[Row]:
    for locale in ("en", "fr"):
        context = browser.new_context(base_url=site.url, locale=locale, **LAPTOP)
        requests = _record_requests(context)
        page = context.new_page()
        page.goto("/play/", wait_until="networkidle")
        page.wait_for_selector("[data-card]")
        own = [request for request in requests if request.url.startswith(f"{site.url}/")]
        figures = [request for request in own if "/court-" in request.url]
        kilobytes = _kilobytes([request for request in own if request not in figures])
        elsewhere = [request.url for request in requests if request not in own]
        row = {
            "kb": kilobytes,
            "requests": len(own) - len(figures),
            "court_figures_kb": _kilobytes(figures),
            "other_hosts": elsewhere,
            "holds": kilobytes <= BUDGET_KB and not elsewhere,
        }
        context.close()
        yield f"cold /play/ in {locale}", row


def accessibility(browser: Browser, site: Site) -> Iterator[Row]:
    """Every page that links lead to from the front page: as a visitor, then logged in."""
    visitor = browser.new_page(base_url=site.url, reduced_motion="reduce", **LAPTOP)
    player = User.objects.create_user("careful")
    member = open_page(
        browser, site, player, reduced_motion="reduce", color_scheme="dark", **LAPTOP
    )
    for name, page in (("a visitor, light theme", visitor), ("a member, dark theme", member)):
        paths, violations, checked = ["/"], {}, 0
        for path in paths:
            answer = page.request.get(path, max_redirects=5)
            if "html" not in answer.headers.get("content-type", ""):
                continue
            page.goto(path, wait_until="networkidle")
            checked += 1
            if found := serious_violations(page):
                violations[path] = found
            for link in page.evaluate("[...document.links].map(link => link.href)"):
                linked = urlsplit(link).path
                if link.startswith(f"{site.url}/") and linked not in paths[:MOST_PAGES]:
                    paths.append(linked)
            del paths[MOST_PAGES:]
        page.context.close()
        yield name, {"pages": checked, "violations": violations, "holds": not violations}
