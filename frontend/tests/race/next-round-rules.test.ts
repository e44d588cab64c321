import assert from "node:assert/strict";
import { test } from "node:test";
import type { MatchRow, RaceInfo } from "../../src/protocol.generated";
import {
  expectedRacers,
  haveArrived,
  isDeserted,
  isLeftBehind,
  offersRematchSeat,
} from "../../src/race/next-round-rules";
import type { RaceState } from "../../src/race/state";
import { raceFrom } from "./fixtures";

function round(round: number, rounds: number | null, race: Partial<RaceInfo> = {}): RaceState {
  const state = raceFrom(null);
  const final = round === rounds;
  const match = { code: "FIRST", round, rounds };
  const facts = { match, final, takes_latecomers: !final, rematch: null };
  return { ...state, race: { ...state.race, ...facts, ...race } };
}

const NEXT = { phase: "finished", rematch: "NEXT" } as const;
const leaves = (state: RaceState) => isLeftBehind(round(1, 3).race, state);

test("everyone follows a match to its next round, but not into another match", () => {
  assert.equal(leaves(round(1, 3, { phase: "finished" })), false);
  assert.equal(leaves(round(1, 3, NEXT)), true);
  assert.equal(leaves(round(3, 3, NEXT)), false);
});

test("in an open-ended match, only a latecomer is carried off at once", () => {
  const state = round(1, null, NEXT);
  assert.equal(leaves(state), false);
  assert.equal(leaves({ ...state, you: { ...state.you, waiting: true } }), true);
});

test("a visitor between the rounds of an open-ended match can join it, unless everyone has gone", () => {
  const between = (race: Partial<RaceInfo> = {}) => ({
    ...round(1, null, { phase: "finished", capacity: 3, ...race }),
    latecomers: [],
  });
  const gone = between().seats.map((seat) => ({ ...seat, present: false }));
  assert.equal(offersRematchSeat(between()), true);
  assert.equal(offersRematchSeat({ ...between(), seats: gone }), false);
  for (const race of [NEXT, { takes_latecomers: false }, { capacity: 2 }]) {
    assert.equal(offersRematchSeat(between(race)), false);
  }
});

test("a race is deserted once it is over and its racers and host have gone, whatever bots stay", () => {
  const state = round(1, null, { phase: "finished" });
  const seats = state.seats.map((one, index) => ({ ...one, ghost: !index, present: !index }));
  const left = { ...state, seats };
  assert.equal(isDeserted(left), true);
  assert.equal(isDeserted(state), false);
  assert.equal(isDeserted({ ...left, host_present: true }), false);
  assert.equal(isDeserted({ ...left, race: { ...left.race, phase: "racing" } }), false);
  assert.equal(isDeserted({ ...left, race: { ...left.race, ...NEXT } }), false);
});

test("a round that the server showed with its successor is not left", () => {
  const state = round(1, 3, NEXT);
  assert.equal(isLeftBehind(state.race, state), false);
});

test("a later lobby that closes leads back to the match, and a first one nowhere", () => {
  assert.equal(leaves(round(2, 3, { phase: "expired" })), true);
  assert.equal(leaves(round(1, 3, { phase: "expired" })), false);
});

test("a round waits for those who were there and for latecomers, but not for a sleeping phone", () => {
  const lobby = (seats: number, away: number): RaceState => {
    const state = raceFrom(1, seats);
    const table = [1, 2, 3].map((mark) => ({ mark }) as MatchRow);
    return {
      ...state,
      table,
      seats: state.seats.map((one) => ({ ...one, present: one.mark !== away })),
    };
  };
  const expected = expectedRacers(lobby(3, 2));
  assert.equal(haveArrived(expected, lobby(4, 2)), true);
  assert.equal(haveArrived(expected, lobby(4, 3)), false);
  assert.equal(haveArrived(expected, lobby(4, 4)), false);
  assert.equal(haveArrived(expected, lobby(2, 0)), false, "a bot has yet to be seated");
});
