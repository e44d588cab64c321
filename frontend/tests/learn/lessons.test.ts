import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, bestTarget, isWon, refusal } from "../../src/board/rules";
import { LESSONS, OPENING, suggestion } from "../../src/pages/learn/lessons";

test("every lesson is legal, and is what a tap on its cards does", () => {
  let view = OPENING;
  for (const play of LESSONS) {
    assert.equal(refusal(view, play), null);
    if (play[0] === "move") assert.equal(bestTarget(view, play[1], play[2]), play[3]);
    view = apply(view, play);
  }
});

test("after the lessons, following the suggestions wins within a dozen moves", () => {
  let view = LESSONS.reduce(apply, OPENING);
  for (let moves = 0; moves < 12 && !isWon(view); moves++) {
    const move = suggestion(view);
    assert.ok(move);
    view = apply(view, move);
  }
  assert.ok(isWon(view));
});
