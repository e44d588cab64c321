import assert from "node:assert/strict";
import { test } from "node:test";
import { changeBetween } from "../../src/board/change";
import { viewOf } from "../../src/board/diagram";
import { layoutFor } from "../../src/board/layout";
import { apply } from "../../src/board/rules";
import { describeChange, describeColumn } from "../../src/board/text";
import { changeCues } from "../../src/board/timing";
import type { BoardView } from "../../src/board/types";

const KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";
const told = (before: BoardView, after: BoardView) =>
  describeChange(after, changeBetween(before, after));

test("a move is told with the card it uncovers", () => {
  const view = viewOf(["QH | 8S 7S", "9D"]);
  assert.equal(
    told(view, apply(view, ["move", 0, 2, 1])),
    "8 of spades to 7 of spades, from column 1 to column 2. Column 1 shows Queen of hearts.",
  );
});

test("an awaited face is told when it comes, and a repeated view says nothing", () => {
  const known = viewOf(["QH"]);
  assert.equal(
    told({ ...known, faces: known.faces.with(0, null) }, known),
    "Column 1 shows Queen of hearts.",
  );
  assert.equal(told(known, structuredClone(known)), "");
});

test("a column is read without its face-down cards' faces", () => {
  const view = viewOf(["QH 2D | TS AS"]);
  assert.equal(describeColumn(view, 0), "Column 1: 2 cards face down, 10 of spades, Ace of spades");
  assert.equal(describeColumn(view, 9), "Column 10: empty");
});

test("the last run is told as a move, then as a win", () => {
  const view = viewOf([KING_TO_TWO, "AS"]);
  assert.equal(
    told(view, apply(view, ["move", 1, 1, 0])),
    "Ace of spades, from column 2 to column 1. Runs completed: 8 of 8. You have won!",
  );
});

test("a run that a deal completes leaves only after all ten cards have landed", () => {
  const view = viewOf(
    [KING_TO_TWO, ..."KQJT98765".split("").map((rank) => `${rank}H`)],
    "AS ".repeat(10),
  );
  const change = changeBetween(view, apply(view, ["deal"]));
  const layout = layoutFor({ width: 1440, height: 850, controlsHeight: 0 });
  const travelMs = 100;
  const cues = changeCues(change, layout, travelMs, 0);
  const landings = view.stock.slice(1).map((id) => (cues.get(id)?.leave ?? Number.NaN) + travelMs);
  assert.equal(change.step.kind, "deal");
  assert.equal(change.completed[0]?.cards.length, 13);
  for (const id of change.completed[0].cards) {
    assert.ok(cues.get(id)?.via);
    assert.ok((cues.get(id)?.leave ?? 0) > Math.max(...landings));
  }
});

test("a sprint is won at its goal, with cards still on the table", () => {
  const before = { ...viewOf([KING_TO_TWO, "AS", "5H"]), runs: [] };
  const after = apply(before, ["move", 1, 1, 0]);
  const toldTo = (goal: number) => describeChange(after, changeBetween(before, after), goal);
  assert.match(toldTo(1), /Runs completed: 1 of 1\. You have won!$/);
  assert.match(toldTo(2), /Runs completed: 1 of 2\.$/);
});
