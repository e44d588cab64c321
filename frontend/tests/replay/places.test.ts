import assert from "node:assert/strict";
import { test } from "node:test";
import { hashOf, readPlace } from "../../src/pages/replay/places";

test("an address names a step of the game, or a move of a line from there", () => {
  for (const place of [{ step: 12 }, { step: 0, into: 0 }, { step: 12, into: 3 }]) {
    assert.deepEqual(readPlace(hashOf(place)), place);
  }
  for (const hash of ["", "#", "#-1", "#3+", "#main"]) assert.equal(readPlace(hash), null);
});
