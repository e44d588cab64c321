import assert from "node:assert/strict";
import { test } from "node:test";
import type { MatchRow, RaceInfo } from "../../src/protocol.generated";
import {
  awaitsRound,
  endsMatch,
  type Finisher,
  finishersOf,
  podiumOf,
} from "../../src/race/finishers";
import { raceFrom, standing, ticked } from "./fixtures";

const round = (round: number, rounds: number | null, final: boolean) =>
  ({ match: { code: "M", round, rounds }, final }) as RaceInfo;

/** The marks on each step, for racers given as [place, points]. */
function steps(...field: [number, number][]) {
  const finishers = field.map(
    ([place, points], at) => ({ place, points, mark: at + 1 }) as Finisher,
  );
  return podiumOf(finishers).map(({ place, sharing }) =>
    [place, sharing.map(({ mark }) => mark)].join(":"),
  );
}

test("equals share a step, and the next one stays empty", () => {
  assert.deepEqual(steps([1, 4], [1, 4], [3, 2], [4, 1]), ["1:1,2", "3:3"]);
  assert.deepEqual(steps([1, 4], [2, 3], [3, 1], [3, 1]), ["1:1", "2:2", "3:3,4"]);
});

test("whoever did not play has no step", () => {
  assert.deepEqual(steps([1, 2], [2, 0]), ["1:1"]);
  assert.deepEqual(steps([2, 0], [2, 0]), []);
});

test("only set rounds await another, and a lone race ends no match", () => {
  const races = [round(1, 3, false), round(1, 3, true), round(2, null, false), round(1, 1, true)];
  assert.deepEqual(races.map(awaitsRound), [true, false, false, false]);
  assert.deepEqual(races.map(endsMatch), [false, true, false, false]);
});

test("the last round's podium is the match's, also for a racer who missed that round", () => {
  const raced = ticked(raceFrom(null), standing(1, [1, 0, 0]), standing(2, [0, 0, 0]));
  const table = [{ mark: 3 }, { mark: 1 }] as MatchRow[];
  const shown = (race: RaceInfo) =>
    finishersOf({ ...raced, race, table, you: { ...raced.you, mark: 3 } }).map(
      ({ mark, yours }) => `${mark}${yours ? " you" : ""}`,
    );
  assert.deepEqual(shown(round(2, 3, false)), ["1", "2"]);
  assert.deepEqual(shown(round(3, 3, true)), ["3 you", "1"]);
});
