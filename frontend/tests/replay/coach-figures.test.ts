import assert from "node:assert/strict";
import { test } from "node:test";
import { breakdownOf, causeOf, curveOf } from "../../src/pages/replay/coach-figures";
import type { Coaching } from "../../src/protocol.generated";

/** A report with one two-action decision for each [loss, luck] pair. */
function coached(start: number, ...turns: [loss: number, luck: number][]): Coaching {
  const coaching: Coaching = { accuracy: 50, luck: 0, skill: 0, decisions: [] };
  for (const [index, [loss, luck]] of turns.entries()) {
    const chance = start + coaching.luck + coaching.skill;
    const span = { at: 2 * index, until: 2 * index + 2 };
    const better = loss ? [["deal"] as ["deal"]] : null;
    coaching.decisions.push({ ...span, chance, loss, luck, better, purpose: null });
    coaching.luck += luck;
    coaching.skill -= loss;
  }
  return coaching;
}

test("the curve runs from the first chance to the outcome", () => {
  assert.deepEqual(curveOf(coached(0.5, [0.25, 0.5], [0, 0.25])).flat(), [0, 0.5, 2, 0.75, 4, 1]);
  assert.deepEqual(curveOf(coached(0.5)), []);
});

test("the rounded figures still add up", () => {
  const breakdown = breakdownOf(coached(0.506, [0.253, -0.253]));
  assert.deepEqual(breakdown, { start: 51, luck: -26, play: -25, hints: 0, end: 0 });
});

test("only a certain end is 0% or 100%, whatever dust the sums leave", () => {
  const figures = (coaching: Coaching) => [breakdownOf(coaching).start, breakdownOf(coaching).end];
  assert.deepEqual(figures(coached(0.997, [0.3, 0.303 - 1e-12])), [99, 100]);
  assert.deepEqual(figures(coached(0.003, [0.001, -0.002 + 1e-12])), [1, 0]);
});

test("an outcome is put down to what weighed the most", () => {
  const cause = (loss: number, luck: number, won = false) =>
    causeOf(breakdownOf(coached(0.5, [loss, luck])), won);
  assert.deepEqual(
    [cause(0.7, 0.2), cause(0.3, -0.2), cause(0.1, -0.4)],
    ["play", "both", "cards"],
  );
  assert.deepEqual([cause(0.1, 0.6, true), cause(0.4, 0.9, true)], ["merit", "helped"]);
});

test("the chance left at a stop is not put down to play", () => {
  const stopped = coached(0.5, [0.125, 0.25], [0.625, 0]);
  Object.assign(stopped.decisions[1] ?? {}, { until: 2 });
  assert.deepEqual(breakdownOf(stopped), { start: 50, luck: 25, play: -12, hints: 0, end: 63 });
  assert.equal(causeOf(breakdownOf(stopped), false), "unfinished");
  assert.deepEqual(curveOf(stopped).at(-1), [2, 0.625]);
});

test("what was lost after hints is not blamed on the play", () => {
  const breakdown = breakdownOf(coached(0.5, [0.1, 0], [0.35, -0.05]), 0.35);
  assert.deepEqual(breakdown, { start: 50, luck: -5, play: -10, hints: -35, end: 0 });
  assert.equal(causeOf(breakdown, false), "hints");
});
