import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, bestTarget, isWon, refusal } from "../../src/board/rules";
import { reachable } from "../../src/board/transfer";
import { GOAL, GUIDED, OPENING, stepTexts, suggestion } from "../../src/lesson/steps";

test("every guided step is legal, and is what a tap on its cards does", () => {
  let view = OPENING;
  for (const play of GUIDED) {
    assert.equal(refusal(view, play), null);
    if (play[0] === "move") {
      const [, from, count, to] = play;
      assert.equal(bestTarget(view, from, count, reachable(view, from, count)), to);
    }
    view = apply(view, play);
  }
  assert.equal(stepTexts().length, GUIDED.length + 2);
});

test("after the guided steps, three suggested moves complete the run", () => {
  let view = GUIDED.reduce(apply, OPENING);
  for (let moves = 0; moves < 3; moves++) {
    const move = suggestion(view);
    assert.ok(move);
    view = apply(view, move);
  }
  assert.ok(isWon(view, GOAL));
});
