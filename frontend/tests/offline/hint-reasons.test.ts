import assert from "node:assert/strict";
import { test } from "node:test";
import { rankOf, suitOf } from "../../src/board/cards";
import { apply, facesUp, refusal } from "../../src/board/rules";
import type { BoardView } from "../../src/board/types";
import { deal } from "../../src/offline/engine/deals";
import { Hinter } from "../../src/offline/engine/hints";
import type { Purpose } from "../../src/protocol.generated";

function links(view: BoardView, inSuit: boolean): number {
  const follows = (under: string | null | undefined, card: string | null) =>
    under &&
    card &&
    rankOf(under) === rankOf(card) + 1 &&
    (!inSuit || suitOf(under) === suitOf(card));
  return view.columns.flatMap((_, column) =>
    facesUp(view, column).filter((card, at, cards) => follows(cards[at - 1], card)),
  ).length;
}

/** For each purpose, a count that its moves must increase. */
const COUNTS: Partial<Record<Purpose, (view: BoardView) => number>> = {
  run: (view) => view.runs.length,
  turn: (view) => -view.face_down.reduce((a, b) => a + b),
  column: (view) => view.columns.filter((column) => !column.length).length,
  suit: (view) => links(view, true),
  order: (view) => links(view, false),
  fill: (view) => Number(!refusal(view, ["deal"])),
  deal: (view) => -view.stock.length,
};

test("every reason of a hinted game comes true in the moves that it says", () => {
  let steps = 0;
  for (const suits of [1, 2, 4]) {
    const [hinter, views, said] = [new Hinter(), [] as BoardView[], [] as [Purpose, number][]];
    for (let view = deal("reasons", suits); ; ) {
      views.push(view);
      const { hints, purposes, moves_needed } = hinter.advise(view);
      if (!hints[0] || !purposes[0] || !moves_needed[0]) break;
      said.push([purposes[0], moves_needed[0]]);
      view = apply(view, hints[0]);
    }
    for (const [at, [purpose, moves]] of said.entries()) {
      const [count, before, after] = [COUNTS[purpose], views[at], views[at + moves]];
      assert.ok(count && before && after && count(after) > count(before), `${purpose} at ${at}`);
      if (moves > 1) steps++;
    }
  }
  assert.ok(steps > 10);
});
