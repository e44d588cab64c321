import assert from "node:assert/strict";
import { test } from "node:test";
import { heightOf, splitsOf, staircase } from "../../src/race/milestones";
import { gapBetween, placesOf } from "../../src/race/placing";
import { standing } from "./fixtures";

const field = [
  standing(1, [8, 44, 0], 1000, "won"),
  standing(2, [8, 44, 0], 1500, "won"),
  standing(3, [3, 10, 5], 90),
  standing(4, [1, 30, 5], 90),
  standing(5, [1, 27, 9], 90),
  standing(6, [1, 27, 8], 70),
  standing(7, [1, 27, 8], 80),
  standing(8, [1, 27, 8], 80, "stopped"),
  standing(9, [7, 44, 0], 10, "forfeited"),
  standing(10, [0, 0, 0], 0, "forfeited"),
];

test("a gap names the first rule that tells two racers apart", () => {
  const gaps = field.flatMap((ahead, index) => {
    const behind = field[index + 1];
    return behind ? [Object.values(gapBetween(ahead, behind)).join(" ")] : [];
  });
  const rules = ["time 500", "finish", "runs 2", "turned 3", "links 1", "sooner 10"];
  assert.deepEqual(gaps, [...rules, "tie", "forfeit", "tie"]);
});

test("equals share a place, and the next is skipped", () => {
  assert.deepEqual(placesOf(field), [1, 2, 3, 4, 5, 6, 7, 7, 9, 9]);
});

test("on the chart one run stands higher than every card turned", () => {
  assert.ok(heightOf(1, 0) > heightOf(0, 44));
  assert.deepEqual(staircase([[4, 1, 0]], 9), [
    [0, 0],
    [4, 0],
    [4, 1],
    [9, 1],
  ]);
});

test("two runs taken by one deal share a split", () => {
  assert.deepEqual(
    splitsOf([
      [1, 0, 5],
      [2, 1, 5],
      [3, 1, 6],
      [4, 3, 6],
    ]),
    [2, 4, 4],
  );
});
