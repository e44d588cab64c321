"""How quickly the table answers, what it weighs, and whether it leaks or bars anyone."""

import json
from collections.abc import Sequence
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.load.report import new_parser
from benchmarks.load.stack import running_stack

# isort: split
from benchmarks import table_input, table_pages
from tools.harness.chromium import launch_chromium

PARTS = ("input", "weight", "memory", "axe")
_VERDICTS = {True: "ok  ", False: "MISS", None: "    "}


def main(argv: Sequence[str]) -> int:
    """Exits with 1 if a check does not hold."""
    parser = new_parser("table", __doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="measure this part alone")
    parser.add_argument("--throttle", type=float, default=4, help="CPU slowdown (default: 4)")
    parser.add_argument("--games", type=int, default=20, help="games for memory (default: 20)")
    options = parser.parse_args(argv)
    if options.games < 3 or options.throttle < 1:
        parser.error("--games is at least 3, and --throttle at least 1")

    figures: dict[str, Any] = {}
    with running_stack(postgres=False) as stack, sync_playwright() as playwright:
        site, browser = stack.sites[0], launch_chromium(playwright)
        parts = {
            "input": lambda: table_input.responsiveness(browser, site, options.throttle),
            "weight": lambda: table_pages.weight(browser, site),
            "memory": lambda: table_input.memory(browser, site, options.games),
            "axe": lambda: table_pages.accessibility(browser, site),
        }
        for part in options.only or PARTS:
            for name, row in parts[part]():
                figures.setdefault(part, {})[name] = row
                shown = ", ".join(f"{key} {value}" for key, value in row.items() if key != "holds")
                print(f"{_VERDICTS[row.get('holds')]} {part}, {name}: {shown}", flush=True)

    holds = all(row.get("holds", True) for rows in figures.values() for row in rows.values())
    if options.json:
        print(json.dumps({**figures, "holds": holds}))
    return 0 if holds else 1
