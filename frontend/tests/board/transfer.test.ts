import assert from "node:assert/strict";
import { test } from "node:test";
import { RANKS, SUITS } from "../../src/board/cards";
import { viewOf } from "../../src/board/diagram";
import { apply, cardsIn, legalMoves, refusal } from "../../src/board/rules";
import {
  emptyColumnsNeeded,
  isMixedStack,
  reachable,
  splitAtNewCard,
  stackLength,
  transferMoves,
} from "../../src/board/transfer";
import type { BoardView, Move } from "../../src/board/types";

/** Columns that are left out hold an Ace, which takes nothing. */
function table(...columns: string[]): BoardView {
  const view = viewOf(Array.from({ length: 10 }, (_, column) => columns[column] ?? "AC"));
  return { ...view, runs: [] };
}

function moved(view: BoardView, [, from, count, to]: Move): number[][] {
  const cards = cardsIn(view, from);
  return view.columns
    .with(from, cards.slice(0, -count))
    .with(to, [...cardsIn(view, to), ...cards.slice(-count)]);
}

/** The number of moves, after checking that each is legal and that only the stack has moved. */
function lengthOf(view: BoardView, transfer: Move): number | null {
  const moves = transferMoves(view, transfer);
  if (!moves) return null;
  const after = moves.reduce((before, move) => {
    assert.equal(refusal(before, move), null);
    return apply(before, move);
  }, view);
  assert.deepEqual(after.columns, moved(view, transfer));
  return moves.length;
}

/** Tries every legal move of the stack's cards, with no shortcut. */
function fewestByBruteForce(view: BoardView, transfer: Move): number | null {
  const stack = cardsIn(view, transfer[1]).slice(-transfer[2]);
  const goal = JSON.stringify(moved(view, transfer));
  const seen = new Map([[JSON.stringify(view.columns), { view, moves: 0 }]]);
  for (const [key, { view: now, moves }] of seen) {
    if (key === goal) return moves;
    for (const move of legalMoves(now)) {
      if (!stack.includes(cardsIn(now, move[1]).at(-move[2]) ?? -1)) continue;
      const next = apply(now, move);
      const nextKey = JSON.stringify(next.columns);
      if (!seen.has(nextKey)) seen.set(nextKey, { view: next, moves: moves + 1 });
    }
  }
  return null;
}

const THIRTEEN = [...RANKS]
  .reverse()
  .map((rank, index) => rank + SUITS[index % 2])
  .join(" ");

test("a stack descends by one in any suits, and is mixed if it is not a run", () => {
  const view = table("TS | 9S 8H 7H", "9S 7H", "");
  assert.deepEqual(
    [0, 1, 2].map((column) => stackLength(view, column)),
    [3, 1, 0],
  );
  assert.deepEqual(
    [2, 3, 4].map((count) => isMixedStack(view, 0, count)),
    [false, true, false],
  );
  assert.equal(isMixedStack(view, 1, 2), false);
});

test("pieces wait in empty columns and on open cards", () => {
  assert.equal(lengthOf(table("KS 9S 8H", "TS", ""), ["move", 0, 2, 1]), 3);
  assert.equal(lengthOf(table("KS 9S 8H", "TS", "9D"), ["move", 0, 2, 1]), 3);
  assert.equal(lengthOf(table("KS 9S 8H", "TS"), ["move", 0, 2, 1]), null);
  assert.equal(lengthOf(table("KS 9S 8H 7S 6H", "TS", "", ""), ["move", 0, 4, 1]), 9);
});

test("the longest stack arrives in the empty column that was chosen, whichever it is", () => {
  for (const source of [THIRTEEN, `KC ${THIRTEEN}`]) {
    const view = table(source, "", "", "", "", "", "");
    for (const to of [1, 4, 6]) assert.ok(lengthOf(view, ["move", 0, 13, to]));
  }
  assert.equal(lengthOf(table(`KC ${THIRTEEN}`, "", "", "", "", "", ""), ["move", 0, 13, 4]), 39);
});

test("a whole column may reach an empty one by way of an open card", () => {
  assert.equal(lengthOf(table("9S 8H", "", "TS"), ["move", 0, 2, 1]), 5);
});

test("no piece waits where it would complete a run", () => {
  const almost = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H";
  assert.equal(lengthOf(table("KS 2S AH", "3S", almost), ["move", 0, 2, 1]), null);
  assert.equal(lengthOf(table("KS 2H AS", "3S", almost), ["move", 0, 2, 1]), 3);
});

test("on random tables it takes as few moves as a search of every legal move", () => {
  let seed = 25;
  function below(limit: number): number {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  }
  const card = (rank: number) => `${RANKS[rank]}${SUITS[below(2)]}`;
  const lengths = new Set<number | null>();
  for (let round = 0; round < 400; round++) {
    const count = 2 + below(5);
    const stack = Array.from({ length: count }, (_, index) => card(8 - index)).join(" ");
    const other = () => ["", card(4 + below(6)), card(4 + below(6)), "AC", "AC"][below(5)] ?? "";
    const source = `${["", card(4 + below(6))][below(2)]} ${stack}`;
    const view = table(source, below(2) ? card(9) : "", other(), other(), other());
    const transfer: Move = ["move", 0, count, 1];
    const fewest = fewestByBruteForce(view, transfer);
    assert.equal(lengthOf(view, transfer), fewest, JSON.stringify(view));
    if (isMixedStack(view, 0, count)) {
      assert.equal(reachable(view, 0, count).includes(1), fewest !== null);
    }
    lengths.add(fewest);
  }
  for (const length of [null, 3, 5, 7, 9]) assert.ok(lengths.has(length), `none took ${length}`);
});

test("the columns that light up are those that a search can reach, however many are empty", () => {
  for (let empty = 0; empty <= 4; empty++) {
    const view = table(`KC ${THIRTEEN}`, "9D", ...Array<string>(empty).fill(""));
    for (let count = 2; count <= 13; count++) {
      const found = [1, 2].filter((to) => transferMoves(view, ["move", 0, count, to]));
      const lit = reachable(view, 0, count).filter((to) => to <= 2);
      assert.deepEqual(lit.sort(), found, `${count} cards, ${empty} empty`);
    }
  }
});

test("a stack that cannot go is told how many empty columns it needs", () => {
  const needed = (stack: string, ...others: string[]) =>
    emptyColumnsNeeded(table(`KC ${stack}`, ...others), ["move", 0, stack.split(" ").length, 1]);
  assert.equal(needed("9S 8H", "TS"), 1);
  assert.equal(needed("9S 8H", ""), 2);
  assert.equal(needed("9S 8H 7S 6H", "TS", ""), 2);
  assert.equal(needed("9S 8H 7S 6H 5S", "TS", ""), 3);
  assert.equal(needed("9S 8H 7S", "TS", "8D"), 1);
  assert.equal(needed(THIRTEEN, ""), 5);
  assert.equal(needed("9S 8H", "JS", "", ""), null);
});

test("only the last move before a stop turns a card", () => {
  const transfer: Move = ["move", 0, 2, 1];
  const cut = (view: BoardView) =>
    splitAtNewCard(view, transferMoves(view, transfer) ?? []).map((moves) => moves.length);
  assert.deepEqual(cut(table("2S | KS 9S 8H", "TS", "")), [3, 0]);
  assert.deepEqual(cut(table("2S | 9S 8H", "TS", "")), [2, 1]);
});
