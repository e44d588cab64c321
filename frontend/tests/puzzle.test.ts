import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../src/board/diagram";
import type { Move } from "../src/board/types";
import { Sitting } from "../src/pages/puzzle/sitting";
import type { PuzzleVerdict } from "../src/protocol.generated";

const opening = viewOf(["9S", "TS 3S 5S", "6S", "4S"]);
const [FIRST, SECOND, THIRD]: [Move, Move, Move] = [
  ["move", 1, 1, 2],
  ["move", 1, 1, 3],
  ["move", 0, 1, 1],
];
const UNTRIED: PuzzleVerdict = {
  line: [],
  faces: opening.faces,
  solved: false,
  first_solved: null,
  rating: 1500,
  change: null,
  committed: 0,
  ever_solved: false,
};

/** An attempt whose server answers only when `answer` is called. */
function sit(verdict: Partial<PuzzleVerdict> = {}) {
  const asked: unknown[] = [];
  let reply = (_: PuzzleVerdict | string) => {};
  const page = { opening, moves: 3, practising: "", verdict: { ...UNTRIED, ...verdict } };
  const sitting = new Sitting(page, (request) => {
    asked.push(request);
    return new Promise((resolve) => {
      reply = resolve;
    });
  });
  async function answer(changes: Partial<PuzzleVerdict> | string = {}) {
    await new Promise(setImmediate);
    reply(typeof changes === "string" ? changes : { ...UNTRIED, ...changes });
    await new Promise(setImmediate);
  }
  return { sitting, asked, answer };
}

test("a first try can take back its latest move alone, and a later try any", () => {
  for (const [first_solved, left] of [
    [null, 1],
    [false, 0],
  ] as const) {
    const { sitting } = sit({ first_solved });
    sitting.play(FIRST);
    sitting.play(SECOND);
    while (sitting.canUndo) sitting.undo();
    assert.equal(sitting.line.length, left);
  }
});

test("lines go one at a time, and the outcome waits for the last answer", async () => {
  const { sitting, asked, answer } = sit({ line: [FIRST] });
  sitting.play(SECOND);
  sitting.play(THIRD);
  await answer();
  assert.equal(sitting.phase, "judging");
  await answer({ solved: true, first_solved: true });
  assert.deepEqual([sitting.phase, sitting.justRated], ["solved", true]);
  assert.deepEqual(asked, [
    [FIRST, SECOND],
    [FIRST, SECOND, THIRD],
  ]);
});

test("the server hears of a first try that starts again", async () => {
  const { sitting, asked, answer } = sit({ line: [FIRST, SECOND], committed: 1 });
  sitting.retry();
  await answer({ first_solved: false });
  assert.deepEqual([asked, sitting.isFirstTry], [[[]], false]);
});

test("the server hears of an undo and of a restart, so that a reload finds them", async () => {
  const { sitting, asked, answer } = sit({ line: [FIRST, SECOND], first_solved: false });
  sitting.undo();
  await answer({ first_solved: false });
  sitting.retry();
  await answer();
  assert.deepEqual(asked, [[FIRST], []]);
});

test("a reload after an undo gives a first try no second one", () => {
  const { sitting } = sit({ line: [FIRST], committed: 1 });
  assert.deepEqual([sitting.canUndo, sitting.isCommitted], [false, true]);
});

test("a refusal stops the play", async () => {
  const { sitting, answer } = sit();
  sitting.play(FIRST);
  await answer("No.");
  assert.deepEqual([sitting.phase, sitting.canUndo], ["refused", false]);
});
