import assert from "node:assert/strict";
import { test } from "node:test";
import { wholePercent } from "../src/percentages";

test("halves round up", () => {
  assert.deepEqual([wholePercent(1, 8), wholePercent(29, 200), wholePercent(0.625)], [13, 15, 63]);
});

test("only nothing is 0, and only the whole is 100", () => {
  const percents = [0, 1, 999, 1000].map((part) => wholePercent(part, 1000));
  assert.deepEqual(percents, [0, 1, 99, 100]);
});
