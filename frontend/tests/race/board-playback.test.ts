import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import { apply } from "../../src/board/rules";
import type { SeatBoard } from "../../src/protocol.generated";
import { BoardPlayback } from "../../src/race/board-playback";

const STEPS: SeatBoard["steps"] = [
  ["move", 0, 1, 1],
  ["move", 1, 2, 2],
  ["move", 0, 1, 1],
];
const OPENING = viewOf(["4S | 8S", "9S", "TS"]);

/** The board after that many moves, with the steps since an earlier one. */
function after(moves: number, since = moves, seat = 1): SeatBoard {
  const board = STEPS.slice(0, moves).reduce(apply, OPENING);
  return { seat, seq: moves, moves, board, last: null, steps: STEPS.slice(since, moves) };
}

function watching({ mock }: TestContext) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const drawn: [number, string][] = [];
  const playback = new BoardPlayback(({ board, moves }, motion) => {
    assert.deepEqual(board.columns, after(moves).board.columns);
    drawn.push([moves, motion]);
  });
  playback.take(after(0));
  const shownAfterAStep = () => {
    mock.timers.tick(400);
    return drawn.at(-1)?.[0];
  };
  return { playback, drawn, shownAfterAStep };
}

test("a board that catches up is played one move at a time", (context) => {
  const { playback, drawn, shownAfterAStep } = watching(context);
  playback.take(after(3, 0));
  assert.deepEqual(drawn, [
    [0, "none"],
    [1, "move"],
  ]);
  assert.deepEqual([shownAfterAStep(), shownAfterAStep(), shownAfterAStep()], [2, 3, 3]);
});

test("a repeated board changes nothing, and a later one waits its turn", (context) => {
  const { playback, drawn, shownAfterAStep } = watching(context);
  playback.take(after(2, 0));
  playback.take(after(2));
  playback.take(after(3, 2));
  assert.equal(drawn.length, 2);
  assert.deepEqual([shownAfterAStep(), shownAfterAStep(), drawn.length], [2, 3, 4]);
});

test("steps from a board that was missed are left out", (context) => {
  const { playback, drawn } = watching(context);
  playback.take(after(3, 1));
  assert.deepEqual(drawn.slice(1), [[3, "move"]]);
});

test("another racer's board ends the playing of this one", (context) => {
  const { playback, drawn, shownAfterAStep } = watching(context);
  playback.take(after(3, 0));
  playback.take(after(0, 0, 2));
  assert.deepEqual([shownAfterAStep(), drawn.at(-1)], [0, [0, "none"]]);
});
