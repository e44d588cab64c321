"""Whole games on the real page: input to paint under a throttled CPU, and memory."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import msgspec
from django.conf import settings
from playwright.sync_api import Browser, CDPSession, Page

from game.accounts.models import User
from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.deals import deal
from game.play import starting
from tools.harness.sessions import open_session
from tools.harness.site import Site
from tools.harness.table import Point, Seat
from tools.harness.winning import ACTIONS, SEED, rig

Row = tuple[str, dict[str, Any]]

# A fast player's pace: between moves, from key to key, and from a press to its release or slide.
PAUSE_MS = 350
KEY_MS = 120
PRESS_MS = 60
UNDO_EVERY = 10
FLAT_KB = 512
PROBE = Path(__file__).with_name("table_probe.js")
ONE_BOX = """<p id="box" style="width: 9em; height: 9em; background: red; will-change: translate">
<script>document.onkeydown = () => { box.style.translate = `${Math.random() * 900}px`; }</script>"""
LAPTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}}
PHONE: dict[str, Any] = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2}
WAYS = {
    "keyboard at 1440x900": LAPTOP,
    "mouse at 1440x900": LAPTOP,
    "touch at 360x640": {**PHONE, "viewport": {"width": 360, "height": 640}},
    "touch at 844x390": {**PHONE, "viewport": {"width": 844, "height": 390}},
}


class PacedSeat(Seat):
    """Leaves the gaps that a hand does, where a script's inputs would all fall in one frame."""

    def press(self, point: Point) -> None:
        super().press(point)
        self.page.wait_for_timeout(PRESS_MS)

    def key(self, name: str) -> None:
        self.page.wait_for_timeout(KEY_MS)
        super().key(name)


def open_page(browser: Browser, site: Site, player: User, **options: Any) -> Page:
    context = browser.new_context(base_url=site.url, service_workers="block", **options)
    session = open_session(player)
    context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": site.url}])
    return context.new_page()


def _start_game(page: Page, player: User) -> Page:
    rig(starting.start_ranked(player, 1, winnable=False).deal)
    page.goto("/play/")
    return page


def _point_out(seat: Seat, board: Board, action: Move | DealRow) -> None:
    """Taps cards that have one place to go, and drags the others."""
    if isinstance(action, DealRow):
        seat.tap_button(".board-stock")
        return
    cards = (action.source, action.count)
    places = sum((move.source, move.count) == cards for move in rules.legal_moves(board))
    if places == 1 and board.columns[action.target]:
        seat.tap(seat.point(*cards))
    else:
        seat.drag(*cards, action.target)


def _play(seat: Seat, *, by_keys: bool) -> Iterator[None]:
    """Wins the game, with a second thought now and then. Yields after each action."""
    board = deal(SEED, 1)
    for number, action in enumerate(msgspec.convert(ACTIONS, list[Move | DealRow]), 1):
        if by_keys:
            seat.type_action(ACTIONS[number - 1])
        else:
            _point_out(seat, board, action)
        board = rules.apply(board, action)
        yield
        if number % UNDO_EVERY == 0:
            for key, label in (("u", "Undo"), ("r", "Redo")):
                if by_keys:
                    seat.key(key)
                else:
                    seat.tap_button(f".table-control[aria-label={label}]")
                yield


def _p95(values: list[float]) -> float:
    return round(quantiles(values, n=20)[-1], 1)


def _start_timing(page: Page, throttle: float) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    page.evaluate(PROBE.read_text(encoding="utf-8"))


def _floor(browser: Browser, throttle: float) -> dict[str, Any]:
    """What this machine takes for the least that a table could do. It has no target."""
    with browser.new_page(**LAPTOP) as page:
        page.set_content(ONE_BOX)
        _start_timing(page, throttle)
        for _ in range(60):
            page.keyboard.press("Space")
            page.wait_for_timeout(PAUSE_MS)
        works = [entry["work"] for entry in page.evaluate("probe.inputs")]
    return {"work_p50_ms": round(median(works), 1), "work_p95_ms": _p95(works)}


def responsiveness(browser: Browser, site: Site, throttle: float) -> Iterator[Row]:
    yield "for comparison, one box on an empty page", _floor(browser, throttle)
    player = User.objects.create_user("quick")
    for way, screen in WAYS.items():
        page = open_page(browser, site, player, **screen)
        seat = PacedSeat(_start_game(page, player), touch="touch" in way)
        page.wait_for_function("() => document.getAnimations().length === 0")
        _start_timing(page, throttle)
        for seq, _ in enumerate(_play(seat, by_keys="keyboard" in way), 1):
            page.wait_for_timeout(PAUSE_MS)
            seat.wait_for(seq)
        page.wait_for_selector("[data-status=won]")
        page.wait_for_timeout(4000)  # The winning animation is part of the game.
        probe = page.evaluate("probe")
        page.context.close()
        # Pointer moves are many and cheap, so they are kept apart from the inputs that play.
        plays = [entry for entry in probe["inputs"] if entry["type"] != "pointermove"]
        drags = [entry for entry in probe["inputs"] if entry["type"] == "pointermove"]
        work = _p95([entry["work"] for entry in plays])
        drag_work = _p95([entry["work"] for entry in drags]) if drags else 0
        figures = {
            "inputs": len(plays),
            "work_p50_ms": round(median(entry["work"] for entry in plays), 1),
            "work_p95_ms": work,
            "drag_work_p95_ms": drag_work,
            "delay_p95_ms": _p95([entry["delay"] for entry in plays]),
            "tasks_over_50_ms": len(probe["longTasks"]),
            "longest_of_them_ms": round(max(probe["longTasks"], default=0)),
            "holds": not probe["longTasks"],
        }
        yield way, figures


def _footprint(devtools: CDPSession) -> tuple[int, int]:
    """Kilobytes of script heap, and DOM nodes, that survive a collection."""
    for _ in range(2):
        devtools.send("HeapProfiler.collectGarbage")
    heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
    return round(heap / 1024), devtools.send("Memory.getDOMCounters")["nodes"]


def _growth(footprints: list[tuple[int, int]]) -> dict[str, Any]:
    """Judged from the second game on: the first also compiles the scripts."""
    (heap, nodes), (last_heap, last_nodes) = footprints[1], footprints[-1]
    return {
        "heap_kb": [heap, last_heap],
        "nodes": [nodes, last_nodes],
        "holds": last_heap - heap <= FLAT_KB and last_nodes <= nodes * 1.1,
    }


def memory(browser: Browser, site: Site, games: int) -> Iterator[Row]:
    player = User.objects.create_user("patient")
    page = open_page(browser, site, player, viewport={"width": 844, "height": 390})
    devtools = page.context.new_cdp_session(page)
    footprints = []
    for _ in range(games):
        seat = Seat(_start_game(page, player))
        for seq, _ in enumerate(_play(seat, by_keys=True), 1):
            seat.wait_for(seq)
        page.wait_for_selector("dialog[open]")
        footprints.append(_footprint(devtools))
    yield f"{games} games in one tab", _growth(footprints)

    # A new game loads a new page, which would hide a leak: so also stay on one page throughout.
    seat, seq, footprints = Seat(_start_game(page, player)), 0, []
    for _ in range(games):
        for action in ACTIONS[:-1]:
            seat.type_action(action)
            seat.wait_for(seq := seq + 1)
        for _ in ACTIONS[:-1]:
            page.keyboard.press("u")
            seat.wait_for(seq := seq + 1)
        page.wait_for_function("() => document.getAnimations().length === 0")
        footprints.append(_footprint(devtools))
    yield f"{games} games played and undone on one page", _growth(footprints)
    page.context.close()
