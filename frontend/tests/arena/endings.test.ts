import assert from "node:assert/strict";
import { test } from "node:test";
import { msUntilNextDuel } from "../../src/arena/endings";

test("a finished duel gives way once the standings name another, however late they come", () => {
  assert.equal(msUntilNextDuel(null, false, "A"), 0);
  assert.equal(msUntilNextDuel("A", false, "B"), null);
  assert.equal(msUntilNextDuel("A", true, "A"), null);
  assert.equal(msUntilNextDuel("A", true, "B"), 5000);
  assert.equal(msUntilNextDuel("A", true, null), 5000);
});
