from playwright.sync_api import Page

from tools.node import FRONTEND

_AXE = FRONTEND / "node_modules" / "axe-core" / "axe.min.js"
# Without `resultTypes`, it also describes every element that passes.
_RUN = "axe.run({preload: false, resultTypes: ['violations']}).then(report => report.violations)"


def serious_violations(page: Page) -> list[tuple[str, list[str]]]:
    """What axe-core finds on the page as it stands."""
    page.wait_for_load_state()  # after a click, the new page's text is there before its styles
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    found = page.evaluate(_RUN)
    return [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]
