import assert from "node:assert/strict";
import { test } from "node:test";
import type { Standing } from "../../src/protocol.generated";
import { eventBetween } from "../../src/race/events";
import { raceFrom, standing, ticked } from "./fixtures";

const [you, rival] = [standing(1, [0, 1, 0]), standing(2, [0, 0, 0])];
const before = ticked(raceFrom(1), you, rival);

function eventOf(...standings: Standing[]): string | undefined {
  return eventBetween(before, ticked(before, ...standings))?.kind;
}

test("a rival's run, win, stop or lead is news", () => {
  assert.equal(eventOf(standing(2, [1, 9, 0]), you), "run");
  assert.equal(eventOf(standing(2, [8, 44, 0], 0, "won"), you), "won");
  assert.equal(eventOf(you, standing(2, [0, 0, 0], 0, "stopped")), "stopped");
  assert.equal(eventOf(standing(2, [0, 5, 0]), you), "lead");
});

test("one's own run, an early lead and what a late arrival missed are not", () => {
  assert.equal(eventOf(standing(1, [1, 9, 0]), rival), undefined);
  assert.equal(eventOf(standing(2, [0, 2, 0]), you), undefined);
  assert.equal(eventBetween(raceFrom(1), ticked(raceFrom(1), standing(2, [3, 9, 0]), you)), null);
});

test("whoever passes you, or is passed by you, is news", () => {
  const [leader, last] = [standing(3, [0, 20, 0]), standing(4, [0, 3, 0])];
  const [second, third] = [standing(1, [0, 6, 0]), standing(2, [0, 5, 0])];
  const seenFrom = (seat: number | null) => {
    const earlier = ticked(raceFrom(seat, 4), leader, second, third, last);
    const event = eventBetween(
      earlier,
      ticked(earlier, leader, standing(2, [0, 7, 0]), second, last),
    );
    return event && [event.kind, event.racer.seat];
  };
  assert.deepEqual(seenFrom(1), ["passed", 2]);
  assert.deepEqual(seenFrom(2), ["passing", 1]);
  assert.equal(seenFrom(4), null);
  assert.equal(seenFrom(null), null);
});

test("in a large field, only the runs of leaders and neighbours are news", () => {
  const field = (improved: number) =>
    Array.from({ length: 30 }, (_, at) =>
      standing(at + 1, [at + 1 === improved ? 1 : 0, 40 - at, 0]),
    );
  const earlier = ticked(raceFrom(20, 30), ...field(0));
  const told = (seat: number) => eventBetween(earlier, ticked(earlier, ...field(seat))) !== null;
  assert.deepEqual([2, 12, 19, 29].map(told), [true, false, true, false]);
});
