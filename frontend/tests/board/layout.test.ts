import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import { dropColumn } from "../../src/board/drop-targets";
import { type Box, columnX, layoutFor, spacingIn } from "../../src/board/layout";
import { columnSpots, fannedSpots, isSqueezed, spotAt } from "../../src/board/placement";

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
  [false, true].flatMap((leftHanded) =>
    [false, true].map((largePrint) =>
      layoutFor({ width, height, leftHanded, largePrint, controlsHeight: 100 }),
    ),
  ),
);
const tableOf = (width: number, height: number, largePrint = false) =>
  layoutFor({ width, height, largePrint, controlsHeight: 48 });
const viewWith = (down: number, up: number) =>
  viewOf([`${"KS ".repeat(down)}| ${"5S ".repeat(up)}`]);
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

test("a column closes up only when it would not fit, and its backs before its indexes", () => {
  for (const layout of layouts) {
    const room = layout.field.height - layout.cardHeight;
    for (let up = 2; up <= 30; up++) {
      const [before, steps] = [spacingIn(layout, 5, up - 1), spacingIn(layout, 5, up)];
      const stillFits = 5 * before.down + (up - 1) * before.up <= room;
      assert.equal(steps.up === before.up && steps.down === before.down, stillFits);
      const shrunk = steps.index.height < layout.indexes[0].height;
      if (shrunk) assert.ok(steps.down <= layout.cardWidth * 0.04);
    }
  }
});

test("a covered card's index shows whole until the column can be fanned out", () => {
  for (const layout of layouts) {
    for (let up = 2; up <= 30; up++) {
      const view = viewWith(5, up);
      const [covered, last] = columnSpots(view, layout, 0).slice(-2);
      assert.ok(covered?.index && last && !last.index);
      const foot = covered.y + covered.index.top + covered.index.height;
      assert.ok(foot <= last.y || isSqueezed(view, layout, 0));
    }
  }
});

test("an upright phone spreads its cards down the felt, a finger's height each", () => {
  for (const layout of [tableOf(360, 596), tableOf(390, 800)]) {
    const share = (down: number, up: number) =>
      ((columnSpots(viewWith(down, up), layout, 0).at(-1)?.y ?? 0) + layout.cardHeight) /
      layout.field.height;
    assert.ok(share(5, 1) > 1 / 3 && share(4, 7) > 0.7);
    const { up, index } = spacingIn(layout, 4, 7);
    assert.ok(up >= 44 && index.height >= 22);
    assert.ok(!isSqueezed(viewWith(5, 30), layout, 0));
  }
});

test("on a tablet, large print is over twice the usual size, down a column of ten", () => {
  for (const [width, height] of [
    [1024, 724],
    [768, 980],
  ] as const) {
    const indexOf = (large: boolean) =>
      spacingIn(tableOf(width, height, large), 0, 10).index.height;
    assert.ok(indexOf(true) > 2 * indexOf(false));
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
          spotAt(fan, layout, { x: spot.x + 9, y: spot.y + (spot.index?.step ?? 0) - 1 }),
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

test("on an upright phone, large print is half as large again, suits included", () => {
  for (const [width, height] of [
    [360, 596],
    [390, 800],
  ] as const) {
    const indexOf = (large: boolean) => spacingIn(tableOf(width, height, large), 4, 7).index;
    const [usual, large] = [indexOf(false), indexOf(true)];
    assert.ok(large.height > 1.5 * usual.height && large.suit.width > 1.5 * usual.suit.width);
  }
});

test("large print has the larger suit however long the column, and never a much smaller rank", () => {
  for (const [width, height] of SCREENS) {
    for (let up = 1; up <= 25; up++) {
      const indexOf = (large: boolean) => spacingIn(tableOf(width, height, large), 4, up).index;
      const [usual, large] = [indexOf(false), indexOf(true)];
      const where = `${up} cards at ${width}`;
      assert.ok(large.suit.height >= usual.suit.height, where);
      assert.ok(large.height > 0.9 * usual.height, where);
    }
  }
});

test("numbered columns start below their numbers, and end where they did", () => {
  const room = { width: 375, height: 170, controlsHeight: null };
  const [plain, numbered] = [layoutFor(room).field, layoutFor({ ...room, numbered: true }).field];
  assert.deepEqual([plain.y, numbered.y], [3, 15]);
  assert.equal(numbered.y + numbered.height, plain.y + plain.height);
});
