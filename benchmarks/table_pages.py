"""What a first visit to the table downloads, and what axe-core finds across the site."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.urls import Resolver404, resolve
from playwright.sync_api import Browser, BrowserContext, Page, Request

from benchmarks.table_input import LAPTOP, Row, open_page
from game.accounts.models import User
from tests.support.accessibility import serious_violations
from tools.harness.site import Site

BUDGET_KB = 90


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
        page.wait_for_function("() => navigator.serviceWorker.controller")
        kept = [request for request in requests if request.service_worker]
        requests = [request for request in requests if request not in kept]
        own = [request for request in requests if request.url.startswith(f"{site.url}/")]
        figures = [request for request in own if "/court-" in request.url]
        kilobytes = _kilobytes([request for request in own if request not in figures])
        elsewhere = [request.url for request in requests if request not in own]
        row = {
            "kb": kilobytes,
            "requests": len(own) - len(figures),
            "court_figures_kb": _kilobytes(figures),
            "offline_kb": _kilobytes(kept),
            "other_hosts": elsewhere,
            "holds": kilobytes <= BUDGET_KB and not elsewhere,
        }
        context.close()
        yield f"cold /play/ in {locale}", row


def _kind_of(link: str) -> str:
    """Pages served by one URL pattern are of one kind."""
    path = urlsplit(link).path
    try:
        return resolve(path).route
    except Resolver404:
        return path


def _crawl(page: Page, site: Site) -> dict[str, Any]:
    links, kinds = [f"{site.url}/"], {_kind_of("/")}
    found = {}
    for link in links:
        if "html" not in page.request.get(link).headers.get("content-type", ""):
            continue
        page.goto(link, wait_until="networkidle")
        found[urlsplit(link).path] = serious_violations(page)
        for onward in page.evaluate("[...document.links].map(link => link.href)"):
            if onward.startswith(f"{site.url}/") and _kind_of(onward) not in kinds:
                kinds.add(_kind_of(onward))
                links.append(onward)
    violations = {path: faults for path, faults in found.items() if faults}
    return {"pages": list(found), "violations": violations, "holds": not violations}


def accessibility(browser: Browser, site: Site) -> Iterator[Row]:
    """One page of each kind that links lead to from the front page."""
    still = {**LAPTOP, "reduced_motion": "reduce"}
    with browser.new_context(**still) as visitor:
        yield "a visitor, light theme", _crawl(visitor.new_page(), site)
    player = User.objects.create_user("careful")
    with open_page(browser, site, player, color_scheme="dark", **still) as member:
        yield "a member, dark theme", _crawl(member, site)
