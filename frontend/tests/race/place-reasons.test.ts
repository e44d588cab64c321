import assert from "node:assert/strict";
import { test } from "node:test";
import type { MatchRow, Status } from "../../src/protocol.generated";
import { tiesToExplain, timeRanOut } from "../../src/race/finishers";
import { racersOf } from "../../src/race/state";
import { raceFrom, standing, ticked } from "./fixtures";

/** Whether time ran out for the first of these racers, each a status and a number of moves. */
function ranOut(...ends: [Status, number][]): boolean {
  const standings = ends.map(([status, moves], at) => ({
    ...standing(at + 1, [0, 0, 0], 0, status),
    moves,
  }));
  const state = ticked(raceFrom(1, ends.length), ...standings);
  const racers = racersOf(state);
  return racers[0] !== undefined && timeRanOut(state.race, racers[0], racers);
}

test("time is up when it cut someone's game short, and not for a winner or a no-show", () => {
  assert.equal(ranOut(["timed_out", 9], ["won", 99]), true);
  assert.equal(ranOut(["stopped", 9], ["timed_out", 5]), true);
  assert.equal(ranOut(["timed_out", 0], ["timed_out", 0]), true);
  assert.equal(ranOut(["won", 99], ["timed_out", 5]), false);
  assert.equal(ranOut(["stopped", 9], ["stopped", 5]), false);
  assert.equal(ranOut(["stopped", 9], ["timed_out", 0]), false);
});

test("a tie-break is explained on the podium, and further down only to those that it parts", () => {
  const rows = [null, "wins", null, null, null, "last_round"].map(
    (behind_on, at) => ({ place: at + 1, mark: at + 1, behind_on }) as MatchRow,
  );
  const explained = (mark: number | null) =>
    tiesToExplain(rows, mark).map(([ahead, behind]) => `${ahead.mark}>${behind.mark}`);
  assert.deepEqual(explained(null), ["1>2"]);
  assert.deepEqual(explained(4), ["1>2"]);
  assert.deepEqual(explained(5), ["1>2", "5>6"]);
  assert.deepEqual(explained(6), ["1>2", "5>6"]);
});
