import assert from "node:assert/strict";
import { after, test } from "node:test";
import { changes, type StoredGame } from "../../src/offline/database";
import { pickDeal } from "../../src/offline/deal-picker";
import { tick } from "../../src/offline/stored-games";
import type { Command, PracticeDeal } from "../../src/protocol.generated";

after(() => changes.close());

/** The clock and the paused flag, `elapsedMs` after a game was last seen at 0:10. */
function clockAfter(elapsedMs: number, ...commands: Command[]): [number, boolean] {
  const log = commands.map((command) => ({ id: "", command, clockMs: 0 }));
  const game = { log, clockMs: 10_000, seenAt: 1e6, paused: false, over: false } as StoredGame;
  tick(game, 1e6 + elapsedMs);
  return [game.clockMs, game.paused];
}

test("a break counts on the clock, but not an absence, a pause or a clock put back", () => {
  assert.deepEqual(clockAfter(60_000, ["deal"]), [70_000, false]);
  assert.deepEqual(clockAfter(60_001, ["deal"]), [10_000, true]);
  assert.deepEqual(clockAfter(-5, ["deal"]), [10_000, true]);
  assert.equal(clockAfter(5000, ["pause"])[0], 10_000);
  assert.equal(clockAfter(5000, ["pause"], ["resume"])[0], 15_000);
});

test("a game that was only looked at starts again at 0:00", () => {
  assert.deepEqual(clockAfter(60_001), [0, false]);
});

test("a clock that is put back does not move a game before those played earlier", () => {
  const game = { log: [], startedAt: 1e6, seenAt: 1e6, over: false } as unknown as StoredGame;
  tick(game, 5);
  assert.equal(game.startedAt, 1e6);
});

test("the server's deals come first, then the book's, and none twice before all have been dealt", () => {
  const offered: PracticeDeal[] = [
    { suits: 2, seed: "wanted", grade: "hard" },
    { suits: 2, seed: "too easy", grade: "easy" },
    { suits: 4, seed: "too many suits", grade: "hard" },
  ];
  const dealt: PracticeDeal[] = [];
  while (dealt.length < 103) dealt.push(pickDeal(2, "hard", offered, dealt));
  assert.ok(dealt.every(({ suits, grade }) => suits === 2 && grade === "hard"));
  assert.equal(dealt[0]?.seed, "wanted");
  assert.equal(new Set(dealt.map(({ seed }) => seed)).size, 101);
  assert.deepEqual(dealt.slice(101), dealt.slice(0, 2));
});
