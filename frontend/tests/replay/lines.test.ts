import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import { positionText } from "../../src/board/notation";
import { apply } from "../../src/board/rules";
import { transferMoves } from "../../src/board/transfer";
import type { BoardView, Play } from "../../src/board/types";
import { endingsOf } from "../../src/pages/replay/differences";
import {
  mentionsOf,
  type Step,
  sharedStart,
  stepsOf,
  timedSteps,
} from "../../src/pages/replay/steps";
import type { Lesson } from "../../src/protocol.generated";
import { Playhead } from "../../src/replay/playhead";

const KINGS = ["KD", "KD", "KC", "KC"];
const view = viewOf(["KS 9H 8S 7H 6S", "TS", "", "", "2D | 4C", "5C", ...KINGS]);
const transfer = transferMoves(view, ["move", 0, 4, 1]) ?? [];
const turn: Play = ["move", 4, 1, 5];

test("the moves of a transfer are one step, and other moves are not joined", () => {
  assert.equal(transfer.length, 9);
  const steps = stepsOf(view, [...transfer, turn]);
  assert.deepEqual(
    steps.map(({ play, end }) => [play, end]),
    [
      [["move", 0, 4, 1], 9],
      [turn, 10],
    ],
  );
  const detour: Play[] = [
    ["move", 0, 1, 2],
    ["move", 2, 1, 3],
  ];
  assert.equal(stepsOf(view, detour).length, 2);
});

test("the arrows step over a line's transfer, but through a real game's", () => {
  const playhead = new Playhead([]);
  const recording = { opening: view, actions: timedSteps(view, [...transfer, turn]) };
  const visited = (timed: boolean) => {
    playhead.load([recording], { timed });
    return ([1, 1, -1, -1, -1] as const).map((way) => {
      playhead.stepBy(way);
      return playhead.step;
    });
  };
  assert.deepEqual(visited(false), [9, 10, 9, 0, 0]);
  assert.deepEqual(visited(true), [1, 2, 1, 0, 0]);
});

test("a long line is named from where it leaves the lines above it", () => {
  const told = (length: number, shared: number) => {
    const steps = Array.from({ length }, (_, index) => ({ end: index + 1 }) as Step);
    const mentions = mentionsOf(steps, 4, shared);
    return mentions.map(({ step, count }) => (count > 1 ? `(${count})` : step.end)).join(" ");
  };
  assert.equal(told(5, 3), "1 2 3 4 5");
  assert.equal(told(12, 0), "1 2 3 (8) 12");
  assert.equal(told(12, 6), "(6) 7 8 (3) 12");
  assert.equal(told(12, 11), "(11) 12");
  assert.equal(sharedStart(transfer, [[turn], [...transfer.slice(0, 3), turn]]), 3);
});

test("a lesson's tables mark the cards that differ, and keep a turned card face down", () => {
  const reason = { purpose: "turn", cards: [], columns: [4], counts: [] };
  const lines = { played: [["move", 0, 1, 2]], better: [["move", 0, 1, 3], turn] };
  const endings = endingsOf(view, { ...lines, reason } as unknown as Lesson);
  for (const { marks, view: shown } of endings) {
    assert.deepEqual([marks.cards.map((id) => view.faces[id]), marks.columns], [["4C"], [4]]);
    assert.equal(shown.face_down[4], 1);
  }
});

function litFaces(start: BoardView, played: Play[], better: Play[], reason: object) {
  const lesson = { played, better, reason: { cards: [], columns: [], counts: [], ...reason } };
  return endingsOf(start, lesson as unknown as Lesson).map(({ marks }) =>
    marks.cards.map((id) => start.faces[id]),
  );
}

test("twins that have changed places are no difference", () => {
  const twins = viewOf(["KS 9D", "KH 9D", "TS", "TH", "2D", "2C", ...KINGS]);
  const moved = (first: number, second: number): Play[] => [
    ["move", 0, 1, first],
    ["move", 1, 1, second],
  ];
  assert.deepEqual(litFaces(twins, moved(2, 3), moved(3, 2), { purpose: "ready" }), [[], []]);
});

test("where most cards differ, only those of the reason are lit", () => {
  const ladder = viewOf(["TS", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]);
  const stacked = Array.from({ length: 9 }, (_, index): Play => ["move", index + 1, 1, 0]);
  const suit = { purpose: "suit", cards: ["9S", "TS"], columns: [0] };
  assert.deepEqual(litFaces(ladder, [], stacked, suit), [["9S"], ["9S"]]);
  const column = { purpose: "column", columns: [2] };
  assert.deepEqual(litFaces(ladder, [], stacked, column), [["8H"], ["8H"]]);
  assert.equal(litFaces(ladder, [], stacked.slice(0, 8), suit)[1]?.length, 8);
});

test("a position's text is the server's, and there is none at an unknown card", () => {
  const columns = ["2S QS | 8S", "7S 2S | 5S", "QS 9S | JS", "AS TS | 5S", "6S 4S | JS"];
  const fork = viewOf([...columns, "KS TS | 3S", "9S | AS", "7S | KS", "3S | 6S", "8S | 4S"]);
  assert.equal(positionText(fork, 1), "1-SSSSSS-xx8S-xx5S-xxJS-xx5S-xxJS-xx3S-xAS-xKS-x6S-x4S");
  const unknown = { ...fork, faces: fork.faces.with(4, null) };
  assert.equal(positionText(apply(unknown, ["move", 1, 1, 8]), 1), null);
});
