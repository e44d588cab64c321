import assert from "node:assert/strict";
import { test } from "node:test";
import type { Standing } from "../../src/protocol.generated";
import { newsBetween } from "../../src/race/news";
import { raceFrom, standing, ticked } from "./cast";

const [you, rival] = [standing(1, [0, 1, 0]), standing(2, [0, 0, 0])];
const before = ticked(raceFrom(1), you, rival);

function newsOf(...standings: Standing[]): string | undefined {
  return newsBetween(before, ticked(before, ...standings))?.kind;
}

test("a rival's run, win, stop or lead is news", () => {
  assert.equal(newsOf(standing(2, [1, 9, 0]), you), "run");
  assert.equal(newsOf(standing(2, [8, 44, 0], 0, "won"), you), "won");
  assert.equal(newsOf(you, standing(2, [0, 0, 0], 0, "stopped")), "stopped");
  assert.equal(newsOf(standing(2, [0, 5, 0]), you), "lead");
});

test("one's own run, an early lead and what a late arrival missed are not", () => {
  assert.equal(newsOf(standing(1, [1, 9, 0]), rival), undefined);
  assert.equal(newsOf(standing(2, [0, 2, 0]), you), undefined);
  assert.equal(newsBetween(raceFrom(1), ticked(raceFrom(1), standing(2, [3, 9, 0]), you)), null);
});
