import assert from "node:assert/strict";
import { test } from "node:test";
import { followRounds } from "../../src/pages/screen/follow-rounds";
import type { Phase } from "../../src/protocol.generated";
import type { RaceClient } from "../../src/race/client";

type Heard = [code: string, phase: Phase, rematch?: string];

/** The rooms that a screen in match A moves to, as it receives these room messages. */
function journey(...rooms: Heard[]): string[] {
  const moves: string[] = [];
  const states = rooms.map(([code, phase, rematch = null]) => ({
    race: { code, phase, rematch, match: { code: "A" } },
  }));
  const client = {
    state: states[0],
    moveTo: (code: string) => moves.push(code),
    subscribe(listener: () => void) {
      for (const state of states) {
        client.state = state;
        listener();
      }
    },
  };
  followRounds(client as unknown as RaceClient);
  return moves;
}

test("a screen moves once to each next round", () => {
  const followed: Heard = ["A", "finished", "B"];
  assert.deepEqual(journey(["A", "racing"], followed, followed, ["B", "finished", "C"]), [
    "B",
    "C",
  ]);
});

test("from a lobby that closes it goes back to the last round, and no further", () => {
  assert.deepEqual(journey(["C", "expired"], ["A", "finished", "B"], ["B", "finished", "C"]), [
    "A",
    "B",
  ]);
  assert.deepEqual(journey(["A", "expired"]), []);
});
