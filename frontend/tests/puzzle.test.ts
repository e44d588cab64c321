import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../src/board/diagram";
import type { Move } from "../src/board/types";
import { Attempt } from "../src/pages/puzzle/attempt";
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
function startAttempt(verdict: Partial<PuzzleVerdict> = {}) {
  const asked: unknown[] = [];
  let reply = (_: PuzzleVerdict | string) => {};
  const page = {
    opening,
    moves: 3,
    practising: "",
    spotlight: [],
    verdict: { ...UNTRIED, ...verdict },
  };
  const attempt = new Attempt(page, (request) => {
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
  return { attempt, asked, answer };
}

test("a first try can take back its latest move alone, and a later try any", () => {
  for (const [first_solved, left] of [
    [null, 1],
    [false, 0],
  ] as const) {
    const { attempt } = startAttempt({ first_solved });
    attempt.play(FIRST);
    attempt.play(SECOND);
    while (attempt.canUndo) attempt.undo();
    assert.equal(attempt.line.length, left);
  }
});

test("lines go one at a time, and the outcome waits for the last answer", async () => {
  const { attempt, asked, answer } = startAttempt({ line: [FIRST] });
  attempt.play(SECOND);
  attempt.play(THIRD);
  await answer();
  assert.equal(attempt.phase, "judging");
  await answer({ solved: true, first_solved: true });
  assert.deepEqual([attempt.phase, attempt.justRated], ["solved", true]);
  assert.deepEqual(asked, [
    [FIRST, SECOND],
    [FIRST, SECOND, THIRD],
  ]);
});

test("the server hears of a first try that starts again", async () => {
  const { attempt, asked, answer } = startAttempt({ line: [FIRST, SECOND], committed: 1 });
  attempt.retry();
  await answer({ first_solved: false });
  assert.deepEqual([asked, attempt.isFirstTry], [[[]], false]);
});

test("the server hears of an undo and of a restart, so that a reload finds them", async () => {
  const { attempt, asked, answer } = startAttempt({ line: [FIRST, SECOND], first_solved: false });
  attempt.undo();
  await answer({ first_solved: false });
  attempt.retry();
  await answer();
  assert.deepEqual(asked, [[FIRST], []]);
});

test("a reload after an undo gives a first try no second one", () => {
  const { attempt } = startAttempt({ line: [FIRST], committed: 1 });
  assert.deepEqual([attempt.canUndo, attempt.isCommitted], [false, true]);
});

test("a refusal stops the play", async () => {
  const { attempt, answer } = startAttempt();
  attempt.play(FIRST);
  await answer("No.");
  assert.deepEqual([attempt.phase, attempt.canUndo], ["refused", false]);
});
