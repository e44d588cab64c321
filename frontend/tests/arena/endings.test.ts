import assert from "node:assert/strict";
import { test } from "node:test";
import { endedEmpty, msUntilNextDuel } from "../../src/arena/endings";
import type { ArenaState } from "../../src/protocol.generated";

test("a finished duel gives way once the standings name another, however late they come", () => {
  assert.equal(msUntilNextDuel(null, false, "A"), 0);
  assert.equal(msUntilNextDuel("A", false, "B"), null);
  assert.equal(msUntilNextDuel("A", true, "A"), null);
  assert.equal(msUntilNextDuel("A", true, "B"), 5000);
  assert.equal(msUntilNextDuel("A", true, null), 5000);
});

const arena = (players: number) => ({ players, pairs_until: 1000 }) as ArenaState;

test("an arena that nobody came to is told from a club that the visitor has left", () => {
  assert.equal(endedEmpty(arena(0), 2000), true);
  assert.equal(endedEmpty(arena(0), 500), false);
  assert.equal(endedEmpty(arena(1), 2000), false);
});
