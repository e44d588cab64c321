import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import { dropColumn } from "../../src/board/drop-targets";
import { type Box, columnX, layoutFor, readableStep, stepsIn } from "../../src/board/layout";
import { columnSpots, fannedSpots, spotAt } from "../../src/board/placement";

const SCREENS = [
  [360, 590],
  [390, 790],
  [640, 310],
  [844, 345],
  [768, 970],
  [1000, 900],
  [1440, 850],
  [3840, 2100],
] as const;
const layouts = SCREENS.flatMap(([width, height]) =>
  [false, true].map((leftHanded) => layoutFor({ width, height, leftHanded, controlsHeight: 92 })),
);
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("columns, stock, runs and buttons lie on the table and clear of each other", () => {
  for (const { field, stock, runs, controls, width, height, pitch, cardWidth } of layouts) {
    const boxes = [field, stock, runs, controls];
    assert.ok(cardWidth >= 33 && cardWidth < pitch, `cards at ${width}`);
    for (const box of boxes) {
      assert.ok(
        box.x >= 0 && box.x + box.width <= width && box.y >= 0 && box.y + box.height <= height,
      );
      assert.equal(boxes.filter((other) => overlap(box, other)).length, 1, `boxes at ${width}`);
    }
  }
});

test("the stock is in the bottom corner on the side of the playing hand", () => {
  for (const { stock, width, height, leftHanded } of layouts) {
    assert.equal(stock.x < width / 2, leftHanded);
    assert.ok(stock.y > height * 0.7);
  }
});

test("face-down cards are squeezed before face-up ones", () => {
  for (const layout of layouts) {
    const easy = stepsIn(layout, 1, 2);
    const tightest = stepsIn(layout, 5, 30);
    for (let up = 2; up <= 30; up++) {
      const steps = stepsIn(layout, 5, up);
      if (steps.up < easy.up - 0.001) assert.equal(steps.down, tightest.down);
    }
  }
});

test("a column of any height ends on the table, and fanned out every card can be read and hit", () => {
  for (const layout of layouts) {
    for (const height of [1, 13, 25, 60]) {
      const view = viewOf(Array(10).fill(`${"KS ".repeat(5)}| ${"5S ".repeat(height)}`));
      const last = columnSpots(view, layout, 9).at(-1);
      assert.ok(last && last.y + layout.cardHeight <= layout.field.y + layout.field.height + 1);
      const fan = fannedSpots(view, layout, 9).filter(({ up }) => up);
      for (const spot of fan) {
        assert.ok(
          spot.x + layout.cardWidth <= layout.width && spot.y + layout.cardHeight <= layout.height,
        );
        assert.equal(
          spotAt(fan, layout, { x: spot.x + 9, y: spot.y + readableStep(layout) - 1 }),
          spot,
        );
      }
    }
  }
});

test("a drop is forgiving towards legal columns, and puts back cards that hardly left", () => {
  for (const layout of layouts) {
    const dropAt = (column: number, legal: number[]) =>
      dropColumn(layout, columnX(layout, 0) + column * layout.pitch, 2, legal);
    assert.equal(dropAt(5.8, [5]), 5);
    assert.equal(dropAt(5.8, [5, 6]), 6);
    assert.equal(dropAt(7, [5]), 7);
    assert.equal(dropAt(2.2, [3]), null);
    assert.equal(dropAt(2.45, [3]), 3);
    assert.equal(dropAt(11, [9]), null);
  }
});
