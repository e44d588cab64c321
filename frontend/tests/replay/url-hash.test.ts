import assert from "node:assert/strict";
import { test } from "node:test";
import { hashOf, parseHash } from "../../src/pages/replay/url-hash";

test("an address names a step of the game, or a move of a line from there", () => {
  for (const position of [{ step: 12 }, { step: 0, into: 0 }, { step: 12, into: 3 }]) {
    assert.deepEqual(parseHash(hashOf(position)), position);
  }
  for (const hash of ["", "#", "#-1", "#3+", "#main"]) assert.equal(parseHash(hash), null);
});
