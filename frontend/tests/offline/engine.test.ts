import assert from "node:assert/strict";
import { test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import { apply, isWon, refusal } from "../../src/board/rules";
import type { BoardView } from "../../src/board/types";
import { isDeadlocked } from "../../src/offline/engine/deadlock";
import { deal } from "../../src/offline/engine/deals";
import { certainFinish, Hinter, isStuck } from "../../src/offline/engine/hints";
import { normalise } from "../../src/offline/engine/seeds";
import {
  applyCommand,
  commandError,
  newGame,
  visibleState,
} from "../../src/offline/engine/solo-rules";
import type { Command } from "../../src/protocol.generated";
import deadlockVectors from "./deadlocks.generated.json";
import dealVectors from "./deals.generated.json";
import gameVectors from "./games.generated.json";

const KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";

test("every seed is read and dealt as the engine does it", () => {
  assert.ok(
    dealVectors.some(({ read }) => read.seed) && dealVectors.some(({ read }) => read.fault),
  );
  for (const { typed, read, decks } of dealVectors) {
    assert.deepEqual(normalise(typed), read, typed);
    for (const [suits, deck] of Object.entries(decks)) {
      assert.equal(deal(read.seed ?? "", Number(suits)).faces.join(""), deck, typed);
    }
  }
});

test("whole games have the engine's score, undo, redo and ending", () => {
  assert.ok(gameVectors.some(({ won }) => won) && gameVectors.some(({ stuck }) => stuck));
  for (const { seed, suits, steps, end, won, stuck } of gameVectors) {
    let game = newGame(seed, suits);
    for (const [command, ...expected] of steps as unknown as [Command, ...unknown[]][]) {
      assert.equal(commandError(game, command), null);
      game = applyCommand(game, command);
      const { score, can_undo, can_redo, clean } = visibleState(game, 0);
      assert.deepEqual([score, can_undo, can_redo, clean], expected);
    }
    assert.deepEqual(visibleState(game, 0).board, end);
    assert.equal(game.state.status, won ? "won" : "playing");
    assert.equal(isStuck(game.state.board), stuck);
  }
});

test("the quick proof of a dead end agrees with the engine's", () => {
  const vectors = deadlockVectors as [number[][], boolean][];
  assert.equal(new Set(vectors.map(([, deadlocked]) => deadlocked)).size, 2);
  for (const [columns, deadlocked] of vectors) {
    assert.equal(isDeadlocked(columns.map((cards) => String.fromCharCode(...cards))), deadlocked);
  }
});

test("a pause covers the cards and allows only resuming or stopping", () => {
  const start = newGame("a", 1);
  assert.equal(commandError(start, ["undo"]), "nothing_to_undo");
  assert.equal(commandError(start, ["redo"]), "nothing_to_redo");
  assert.equal(commandError(start, ["resume"]), "not_paused");
  const paused = applyCommand(start, ["pause"]);
  assert.equal(visibleState(paused, 0).board, null);
  assert.equal(commandError(paused, ["deal"]), "paused");
  assert.equal(commandError(applyCommand(paused, ["resume"]), ["deal"]), null);
  assert.equal(commandError(applyCommand(paused, ["stop"]), ["resume"]), "game_over");
});

/** Takes the first hint until there is none, and fails if one is illegal or a position repeats. */
function followHints(start: BoardView, until = (_: BoardView) => false): BoardView {
  const [hinter, past] = [new Hinter(), new Set<string>()];
  for (let view = start; ; ) {
    assert.ok(!past.has(JSON.stringify(view)));
    past.add(JSON.stringify(view));
    const [play] = until(view) ? [] : hinter.advise(view).hints;
    if (!play) return view;
    assert.equal(refusal(view, play), null);
    view = apply(view, play);
  }
}

test("following the hints repeats no position, and wins most games of one suit", () => {
  const seeds = [..."abcde"];
  const ends = (suits: number) => seeds.map((seed) => followHints(deal(seed, suits)));
  assert.ok(ends(1).filter((view) => isWon(view)).length > seeds.length / 2);
  assert.ok([...ends(2), ...ends(4)].every(({ stock }) => stock.length === 0));
});

test("with tidy runs, gaps and stock left, the hints fill the gaps and then deal", () => {
  const view = viewOf([KING_TO_TWO, KING_TO_TWO], "AS ".repeat(10));
  assert.equal(isStuck(view), false);
  assert.equal(followHints(view, ({ stock }) => stock.length === 0).stock.length, 0);
});

test("a hint says what its whole line is for", () => {
  const purposeOf = (columns: string[], rest: string) => {
    const table = [...columns, ...Array(10 - columns.length).fill(rest)];
    return new Hinter().advise(viewOf(table, "AS ".repeat(10))).purposes[0];
  };
  assert.equal(purposeOf([KING_TO_TWO, "5S AS"], "KS"), "run");
  assert.equal(purposeOf(["2S | 8S", "9S"], "KS"), "turn");
  assert.equal(purposeOf(["8S", "9H"], "KS"), "column");
  assert.equal(purposeOf(["9H 8S", "9S"], "KS"), "suit");
  assert.equal(purposeOf(["2S 8S", "9H"], "KS"), "order");
  assert.equal(purposeOf(["", "KS QS"], "KS"), "fill");
  assert.equal(purposeOf([], "KS"), "deal");
});

test("a hint does not depend on a hidden card", () => {
  const view = deal("a", 4);
  const known = visibleState(newGame("a", 4), 0).board as BoardView;
  assert.deepEqual(new Hinter().advise(view), new Hinter().advise(known));
});

test("back-and-forth moves are a dead end, and a table in plain sight is finished", () => {
  assert.ok(isStuck(viewOf(["2S | 9S 8S", "2S | 9H", ...Array(8).fill("2S | KS")])));
  const open = viewOf([KING_TO_TWO, "AS 2S", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", "AS"]);
  assert.ok(isWon((certainFinish(open) ?? []).reduce(apply, open)));
  assert.equal(certainFinish(viewOf([KING_TO_TWO, "AS | 2S"])), null);
});
