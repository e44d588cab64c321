import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import {
  apply,
  bestTarget,
  hasUsefulMove,
  legalMoves,
  refusal,
  targets,
  unseen,
} from "../../src/board/rules";
import type { BoardView, Move, Play, Refusal } from "../../src/board/types";
import generated from "../vectors.generated.json";

interface Vector {
  board: BoardView;
  legal: Move[];
  deal: Refusal | null;
  attempts: [Move, Refusal | null][];
  action: Play;
  after: BoardView;
}

const vectors = generated as unknown as Vector[];
const KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";

test("the browser's rules agree with the engine's on every vector", () => {
  assert.ok(vectors.length > 0);
  for (const { board, legal, deal, attempts, action, after } of vectors) {
    const untouched = structuredClone(board);
    assert.deepEqual(legalMoves(board), legal);
    assert.equal(refusal(board, ["deal"]), deal);
    for (const [move, reason] of attempts) assert.equal(refusal(board, move), reason);
    assert.deepEqual(apply(board, action), after);
    assert.deepEqual(board, untouched);
  }
});

test("an empty column bars the deal unless fewer than ten cards are on the table", () => {
  const stock = "AS ".repeat(10);
  assert.equal(refusal(viewOf(["2S ".repeat(10)], stock), ["deal"]), "empty_column");
  assert.equal(refusal(viewOf(["2S ".repeat(9)], stock), ["deal"]), null);
});

test("a card whose face is awaited neither moves nor takes cards, while the others do", () => {
  const view = apply(viewOf(["9S | 5S", "6S", "8S", "9H"]), ["move", 0, 1, 1]);
  view.faces[0] = null;
  assert.equal(view.face_down[0], 0);
  assert.equal(refusal(view, ["move", 0, 1, 5]), "face_down");
  assert.equal(refusal(view, ["move", 2, 1, 0]), "face_down");
  assert.equal(refusal(view, ["move", 2, 1, 3]), null);
});

test("a known face-down card is no part of a run", () => {
  const view = viewOf([KING_TO_TWO.replace("KS", "KS |"), "AS"]);
  assert.equal(apply(view, ["move", 1, 1, 0]).runs.length, view.runs.length);
});

const tapped = (view: BoardView, from: number, count: number) =>
  bestTarget(view, from, count, targets(view, from, count));

test("a tap prefers a complete run, the longest run, another suit, then an empty column", () => {
  const columns = ["KH AS", "", "2H", "2S", "3S 2S", KING_TO_TWO, "KD", "KD", "KD", "KD"];
  for (const expected of [5, 4, 3, 2, 1]) {
    assert.equal(tapped(viewOf(columns), 0, 1), expected);
    columns[expected] = "KD";
  }
  assert.equal(tapped(viewOf(columns), 0, 1), null);
});

test("a tap goes rightwards among equals, and never shifts a whole column to an empty one", () => {
  assert.equal(tapped(viewOf(["6H", "6H 5S", "6H"]), 1, 1), 2);
  assert.equal(tapped(viewOf(["6H", "6H", "6H 5S"]), 2, 1), 0);
  assert.equal(tapped(viewOf(["KS QS"]), 0, 2), null);
});

test("a move is useful unless it only shifts cards between equal places", () => {
  assert.equal(hasUsefulMove(viewOf(["6H 5S", "6D"])), false);
  assert.equal(hasUsefulMove(viewOf(["7S 6S 5S", "6S"])), false);
  assert.equal(hasUsefulMove(viewOf(["6H 5S", "6S"])), true);
  assert.equal(hasUsefulMove(viewOf(["6H | 5S", "6D"])), true);
  assert.equal(hasUsefulMove(viewOf(["KH 5S", "6D"])), true);
});

test("the tracker counts cards that are face down or in the stock, even if a replay knows them", () => {
  const view = { ...viewOf(["KS | KS 2H"], "2H"), runs: [] };
  const counts = unseen(view, 2);
  assert.deepEqual(
    [counts.size, counts.get("KS"), counts.get("2H"), counts.get("AS")],
    [26, 3, 3, 4],
  );
  assert.equal(unseen(viewOf([`${KING_TO_TWO} | AS`]), 1).get("KS"), 1);
});
