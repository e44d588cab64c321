from playwright.sync_api import Page

from tools.node import FRONTEND

_AXE = FRONTEND / "node_modules" / "axe-core" / "axe.min.js"


def serious_violations(page: Page) -> list[tuple[str, list[str]]]:
    """What axe-core finds on the page as it stands."""
    page.evaluate(_AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false}).then(report => report.violations)")
    return [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]
