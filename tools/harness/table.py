"""Plays on a table in a browser as a person would: by keys, mouse or finger."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from playwright.sync_api import Page

_DRAG_STEPS = 4

# Read from the styles, which hold where the cards belong even while they are on their way.
_CARDS_IN_COLUMN = """column => {
  const button = document.querySelector(`.board-column[data-column="${column}"]`);
  const { x, y, width } = button.getBoundingClientRect();
  const cards = [...document.querySelectorAll("[data-card]")]
    .map(card => [...card.style.translate.split(" ").map(parseFloat), card.dataset.card])
    .filter(([left]) => left === button.offsetLeft)
    .sort((a, b) => a[1] - b[1])
    .map(([, top, face]) => [face, y - button.offsetTop + top]);
  return { x: x + width / 2, y, width, cards };
}"""
_MIDDLE_OF = """selector => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_HELD = """() => document.querySelectorAll(".is-held").length"""
_SETTLED_AT = """seq => {
  const { dataset } = document.querySelector(".game-table");
  return dataset.settled === "true" && Number(dataset.seq) === seq;
}"""


class Point(NamedTuple):
    x: float
    y: float


class Seat:
    """The player's side of the table on `page`. With `touch`, the page must have a touch screen."""

    def __init__(self, page: Page, *, touch: bool = False) -> None:
        self.page = page
        self._finger = page.context.new_cdp_session(page) if touch else None
        page.wait_for_selector("[data-card]")

    def faces(self, column: int) -> list[str]:
        return [face for face, _ in self.page.evaluate(_CARDS_IN_COLUMN, column)["cards"]]

    def point(self, column: int, count: int = 1) -> Point:
        """The visible part of the `count`th card from a column's end, or the empty column."""
        found = self.page.evaluate(_CARDS_IN_COLUMN, column)
        tops = [top for _, top in found["cards"]] or [found["y"]]
        middles = [(top + below) / 2 for top, below in pairwise([*tops, tops[-1] + found["width"]])]
        return Point(found["x"], middles[-count])

    def wait_for(self, seq: int) -> None:
        """Until the server has answered every action, and there have been exactly `seq`."""
        self.page.wait_for_function(_SETTLED_AT, arg=seq, polling=20)

    def press(self, point: Point) -> None:
        if self._finger:
            self._touch("touchStart", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()

    def slide(self, point: Point) -> None:
        if self._finger:
            self._touch("touchMove", point)
        else:
            self.page.mouse.move(*point)

    def lift(self) -> None:
        if self._finger:
            self._touch("touchEnd")
        else:
            self.page.mouse.up()

    def tap(self, point: Point) -> None:
        self.press(point)
        self.lift()

    def drag(self, source: int, count: int, target: int) -> None:
        start, end = self.point(source, count), self.point(target)
        self.press(start)
        for step in range(1, _DRAG_STEPS + 1):
            share = step / _DRAG_STEPS
            self.slide(Point(*(a + (b - a) * share for a, b in zip(start, end, strict=True))))
        self.lift()

    def tap_button(self, selector: str) -> None:
        self.tap(Point(*self.page.evaluate(_MIDDLE_OF, selector)))

    def tap_stock(self) -> None:
        stock = self.page.locator(".board-stock")
        (stock.tap if self._finger else stock.click)()

    def key(self, name: str) -> None:
        self.page.keyboard.press(name)

    def type_action(self, action: Sequence[Any]) -> None:
        """A move or a deal, as a game record writes it, by keyboard alone."""
        if action[0] == "deal":
            self.key("d")
            return
        _, source, count, target = action
        self.key(f"Digit{(source + 1) % 10}")
        held = self.page.wait_for_function(_HELD).json_value()
        for _ in range(held - count):
            self.key("ArrowDown")
        self.key(f"Digit{(target + 1) % 10}")

    def _touch(self, kind: str, *points: Point) -> None:
        assert self._finger
        touches = [point._asdict() for point in points]
        self._finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
