import assert from "node:assert/strict";
import { test } from "node:test";
import type { ChatLine } from "../../src/protocol.generated";
import { reduce, stageOf } from "../../src/race/state";
import { raceFrom, standing, ticked } from "./fixtures";

test("lines that come twice or late are each kept once, in order", () => {
  const chat = (...ids: number[]) => ({
    type: "chat" as const,
    lines: ids.map((id) => ({ id }) as ChatLine),
  });
  const state = reduce(reduce(raceFrom(1), chat(1, 3)), chat(1, 2, 3));
  assert.deepEqual(state.chat, chat(1, 2, 3).lines);
});

test("standings carry the chart on, at runs and turned cards only", () => {
  let state = reduce(raceFrom(1), {
    type: "history",
    seats: [{ seat: 1, milestones: [[5, 0, 2]] }],
  });
  state = ticked(state, standing(1, [0, 1, 0], 3));
  state = ticked(state, standing(1, [0, 2, 7], 8));
  state = ticked(state, standing(1, [1, 1, 0], 9));
  state = ticked(state, standing(1, [1, 1, 0], 9));
  assert.deepEqual(state.history.get(1), [
    [5, 0, 2],
    [9, 1, 1],
  ]);
});

test("a racer who finishes becomes a spectator", () => {
  const stage = (seat: number | null) =>
    stageOf(ticked(raceFrom(seat), standing(1, [0, 0, 0]), standing(2, [0, 0, 0], 0, "stopped")));
  assert.deepEqual([stage(1), stage(2), stage(null)], ["racing", "watching", "watching"]);
  assert.equal(stageOf(raceFrom(1)), "loading");
});

test("an any-time race has a stage after one's own run, and may close with no run at all", () => {
  const live = ticked(raceFrom(1), standing(1, [1, 9, 0], 0, "stopped"));
  assert.equal(stageOf({ ...live, race: { ...live.race, shared_start: false } }), "interim");
  const { race, seats, ...rest } = raceFrom(1);
  const idle = seats.map((seat) => ({ ...seat, started: false }));
  assert.equal(stageOf({ ...rest, race: { ...race, phase: "finished" }, seats: idle }), "closed");
});
