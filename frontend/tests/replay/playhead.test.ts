import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import type { Recording } from "../../src/protocol.generated";
import { Playhead } from "../../src/replay/playhead";
import { framesOf, paced, withPace } from "../../src/replay/recording";

const opening = viewOf(["4S | 8S", "9S", "TS"]);
const at = (...times: number[]): Recording => ({
  opening,
  actions: times.map((time) => [time, ["deal"]]),
});

test("undos go back through the frames one move at a time", () => {
  const actions = paced([["move", 0, 1, 1], ["move", 1, 2, 2], ["undo"], ["undo"]]);
  const frames = framesOf({ opening, actions });
  assert.deepEqual(
    frames.map(({ columns }) => columns[1]?.length),
    [1, 2, 0, 2, 1],
  );
  assert.deepEqual(frames.at(-1), opening);
});

test("several recordings are stepped through in the order of one clock", () => {
  const playhead = new Playhead([at(100, 900), at(300, 400)]);
  playhead.seek(3);
  assert.deepEqual([playhead.played, playhead.timeMs], [[1, 2], 400]);
  playhead.seek(99);
  assert.deepEqual(playhead.played, [2, 2]);
});

test("playing follows the speed, stops at the end, and starts over from there", () => {
  const playhead = new Playhead([at(1000, 2000, 3000)]);
  playhead.setSpeed(4);
  playhead.toggle();
  playhead.advance(500);
  assert.deepEqual([playhead.step, playhead.playing], [2, true]);
  playhead.advance(5000);
  assert.deepEqual([playhead.step, playhead.timeMs, playhead.playing], [3, 3000, false]);
  playhead.toggle();
  assert.deepEqual([playhead.step, playhead.playing], [0, true]);
});

test("an hour's thought is cut to a few seconds", () => {
  const playhead = new Playhead([at(3_600_000, 3_700_000)]);
  playhead.toggle();
  playhead.advance(4000);
  assert.equal(playhead.step, 1);
});

test("a game with no times is given a pace, and no clock", () => {
  assert.deepEqual(withPace(at(0, 0)), { recording: at(800, 1600), timed: false });
  assert.deepEqual(withPace(at(0, 5)), { recording: at(0, 5), timed: true });
});
